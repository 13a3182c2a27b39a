guests: silent
rooms:
  - name: hall
