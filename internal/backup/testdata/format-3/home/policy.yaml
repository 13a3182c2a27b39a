overrides:
  - {id: never, when: {type: lock.unlock}, tier: deny}
