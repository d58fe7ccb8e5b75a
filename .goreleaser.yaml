version: 2
project_name: awa

before:
  hooks:
    - go run ./cmd/awa/internal/mkdocs bin/share {{ .Version }}

builds:
  - main: ./cmd/awa
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/awa-cli/awa/cmd/awa/internal/cli.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - {goos: windows, formats: [zip]}
    files:
      - LICENSE
      - "*.md"
      - docs/*
      - {src: bin/share/completions/*, dst: completions}
      - {src: bin/share/man/*, dst: man}

nfpms:
  - formats: [deb]
    file_name_template: "{{ .ConventionalFileName }}"
    maintainer: awa maintainers
    license: MIT
    section: utils
    description: |-
      ask web AIs through your own browser and logins
      A command line, MCP server and OpenAI-style endpoint that returns
      a chat site's whole answer as Markdown, or an error that says what to do.
    recommends:
      - chromium | google-chrome-stable | microsoft-edge-stable | brave-browser
    contents:
      - {src: bin/share/completions/awa.bash, dst: /usr/share/bash-completion/completions/awa}
      - {src: bin/share/completions/_awa, dst: /usr/share/zsh/vendor-completions/_awa}
      - {src: bin/share/completions/awa.fish, dst: /usr/share/fish/vendor_completions.d/awa.fish}
      - {src: bin/share/man/*, dst: /usr/share/man/man1/}
      - {src: docs/*.md, dst: /usr/share/doc/awa/}
      - {src: CHANGELOG.md, dst: /usr/share/doc/awa/CHANGELOG.md}
      - {src: LICENSE, dst: /usr/share/doc/awa/copyright}

checksum:
  name_template: checksums.txt

# CHANGELOG.md is written for users; commit subjects are not.
changelog:
  disable: true

release:
  disable: true
