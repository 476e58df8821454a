version: "2"

linters:
  enable:
    - copyloopvar
    - errorlint
    - funlen
    - gocognit
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    funlen:
      lines: 70
      statements: 50
    gocognit:
      min-complexity: 30
    gocritic:
      disabled-checks:
        - dupSubExpr # misfires on the code that cgo generates
        - exitAfterDefer # examples end on log.Fatal, as Go's own do
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/hoverkit/hoverkit

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
