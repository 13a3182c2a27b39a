version: "2"

run:
  tests: true

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - forbidigo
    - gocheckcompilerdirectives
    - godox
    - intrange
    - makezero
    - nilnesserr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign

  settings:
    depguard:
      rules:
        public-library-is-pure:
          files:
            - ${config-path}/privacy/**
            - ${config-path}/presence/**
            - ${config-path}/approval/*.go
            - ${config-path}/internal/yamlfile/syntax/*.go
            - "!$test"
          list-mode: lax
          allow: [github.com/sotto/sotto/internal/yamlfile/syntax]
          deny:
            - {pkg: os, desc: the public library does no I/O}
            - {pkg: net, desc: the public library does no I/O}
            - {pkg: database/sql, desc: stores live in their own packages}
            - {pkg: github.com/sotto/sotto/internal, desc: the assistant is a client of the library}
        conductor-is-pure:
          files:
            - ${config-path}/internal/conductor/**
            - "!$test"
          deny:
            - {pkg: os, desc: the conductor takes events and returns effects}
            - {pkg: net, desc: the conductor takes events and returns effects}
        tools-are-wired-once:
          files:
            - $all
            - "!$test"
            - "!${config-path}/internal/app/**"
            - "!${config-path}/internal/scene/**"
          deny:
            - {pkg: github.com/sotto/sotto/internal/tools/, desc: only internal/app and internal/scene hand tools to the gate}
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: \.Run$
          pkg: ^github\.com/sotto/sotto/internal/tools(/.*)?$
          msg: only internal/gate runs a tool
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
          arguments: [{allowTypesBefore: "*testing.T,testing.TB"}]
        - name: error-naming
        - name: error-return
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: var-declaration

  exclusions:
    presets: [std-error-handling]
    rules:
      - {path: ^internal/gate/|_test\.go$, linters: [forbidigo]}

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]
