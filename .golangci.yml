version: "2"
run:
  build-tags: [e2e]
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    misspell:
      locale: ""
    depguard:
      rules:
        analysis:
          files: ["**/pkg/analysis/**"]
          deny:
            - {pkg: example.com/reqfuse/pkg/resilience, desc: imports point down the package table}
            - {pkg: example.com/reqfuse/pkg/fallback, desc: imports point down the package table}
            - {pkg: example.com/reqfuse/pkg/jobs, desc: imports point down the package table}
        resilience:
          files: ["**/pkg/resilience/**"]
          deny:
            - {pkg: example.com/reqfuse/pkg/analysis, desc: resilience knows nothing of requirements or jobs}
            - {pkg: example.com/reqfuse/pkg/fallback, desc: resilience knows nothing of requirements or jobs}
            - {pkg: example.com/reqfuse/pkg/jobs, desc: resilience knows nothing of requirements or jobs}
        fallback:
          files: ["**/pkg/fallback/**"]
          deny:
            - {pkg: example.com/reqfuse/pkg/jobs, desc: imports point down the package table}
        public:
          files: ["**/pkg/**", "!$test"]
          deny:
            - {pkg: example.com/reqfuse/internal, desc: public packages stand alone}
            - {pkg: github.com/nats-io/nats-server, desc: only internal/broker embeds the server}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
