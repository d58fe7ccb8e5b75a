version: "2"

run:
  allow-parallel-runners: true
  build-tags: [dist]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - forbidigo
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      # Imports run one way: cmd, engine, then its parts with sites and guard, dsl, internal.
      rules:
        internal:
          files: ["${base-path}/internal/**"]
          list-mode: lax
          allow: [github.com/awa-cli/awa/internal]
          deny:
            - {pkg: github.com/awa-cli/awa, desc: internal holds leaves only}
        dsl:
          files: ["${base-path}/dsl/**", "!$test"]
          list-mode: lax
          allow: [github.com/awa-cli/awa/internal, github.com/awa-cli/awa/dsl]
          deny:
            - {pkg: github.com/awa-cli/awa, desc: dsl builds on internal alone}
        sites-and-guard:
          files: ["${base-path}/sites/**", "${base-path}/guard/**", "!$test"]
          deny:
            - {pkg: github.com/awa-cli/awa/engine, desc: the engine calls sites and guard and not the reverse}
        engine-parts:
          files: ["${base-path}/engine/*/**", "!$test"]
          deny:
            - {pkg: github.com/awa-cli/awa/engine$, desc: the engine calls its parts and not the reverse}
        browser:
          files: ["$all", "!${base-path}/engine/**", "!${base-path}/conformance/**", "!$test"]
          deny:
            - {pkg: github.com/go-rod/rod, desc: only the engine knows a browser}
        settings:
          files: ["$all", "!${base-path}/cmd/awa/internal/cli/**"]
          deny:
            - {pkg: github.com/spf13/viper, desc: only cli knows viper; pass a struct}
        product:
          files: ["$all", "!${base-path}/conformance/**", "!$test"]
          deny:
            - {pkg: github.com/awa-cli/awa/conformance, desc: conformance is for tests}
    errcheck:
      exclude-functions:
        - (net/http.ResponseWriter).Write
    forbidigo:
      analyze-types: true
      forbid:
        - {pattern: '\.Must\w*$', pkg: '^github\.com/go-rod/rod', msg: "rod's Must functions panic"}
        - {pattern: '^time\.Sleep$', msg: "clock: wait on the page or a context"}
        - {pattern: '^(fmt\.Print(f|ln)?|print|println|log\.(Print|Fatal|Panic)(f|ln)?|os\.(Stdout|Stderr|Exit))$', msg: "terminal: only cmd prints and exits"}
    gocritic:
      disabled-checks: [ifElseChain, singleCaseSwitch, appendAssign]
    misspell:
      ignore-rules: [cancelled]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-keys-type
        - name: error-naming
        - name: error-return
        - name: errorf
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: time-naming
        - name: unreachable-code
        - name: var-declaration
    staticcheck:
      # Messages for users are sentences that may begin with a site's name.
      checks: [all, -ST1000, -ST1003, -ST1005, -ST1016, -ST1020, -ST1021, -ST1022, -QF1001, -QF1008]
  exclusions:
    presets: [std-error-handling]
    rules:
      - {linters: [forbidigo], path: '_test\.go$|^conformance/|/browsertest/', text: 'clock:|terminal:'}
      - {linters: [forbidigo], path: '^cmd/|^internal/reexec/', text: 'terminal:'}
      - {linters: [bodyclose, misspell], path: '_test\.go$'}

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
  uniq-by-line: false
