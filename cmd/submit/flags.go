package main

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"example.com/reqfuse/internal/backlog"
	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/internal/provider"
	"example.com/reqfuse/internal/report"
	"example.com/reqfuse/pkg/jobs"
)

// flags holds the options of every command.
type flags struct {
	local, quiet bool
	config       string
	nats         config.NATS
	provider     config.Model

	text   string
	read   backlog.Options
	dryRun bool

	model, batch        string
	noFallback, redoAll bool
	waitFinal, detach   bool
	outputs             []string
}

// The flags that only one of the two ways of running takes.
var (
	serverFlags = []string{"server", "creds", "token-env", "user", "password-env", "inbox", "tls-ca", "tls-cert", "tls-key", "detach"}
	modelFlags  = []string{"url", "provider-model", "key-env", "api", "concurrency", "timeout", "json-mode", "max-pause"}
)

func (f *flags) addServerFlags(cmd *cobra.Command) {
	s := cmd.PersistentFlags()
	s.SortFlags, cmd.Flags().SortFlags = false, false
	s.BoolVar(&f.local, "local", false, "run the server and a worker inside this command")
	s.StringVarP(&f.config, "config", "c", "", "a worker's config `file`: its models with --local, else its server")
	s.StringVarP(&f.nats.URL, "server", "s", "", "NATS `URL` (default: the config's, $NATS_URL, this folder's worker, nats://"+config.DefaultListen+")")
	s.StringVar(&f.nats.Data, "data", "", "`folder` where --local keeps its results (default "+config.DefaultData+")")
	s.StringVar(&f.nats.Creds, "creds", "", "NATS credentials `file`")
	s.StringVar(&f.nats.TokenEnv, "token-env", "", "`variable` that holds the NATS token")
	s.StringVar(&f.nats.User, "user", "", "NATS user `name`")
	s.StringVar(&f.nats.PasswordEnv, "password-env", "", "`variable` that holds that user's password")
	s.StringVar(&f.nats.Inbox, "inbox", "", "inbox `prefix`, for a user who may not subscribe to _INBOX")
	s.StringVar(&f.nats.TLS.CA, "tls-ca", "", "PEM `file` of the authority that signed the server's certificate")
	s.StringVar(&f.nats.TLS.Cert, "tls-cert", "", "PEM `file` of this client's certificate")
	s.StringVar(&f.nats.TLS.Key, "tls-key", "", "PEM `file` of this client's key")
	s.BoolVarP(&f.quiet, "quiet", "q", false, "print only results and trouble")
}

func (f *flags) addInputFlags(cmd *cobra.Command) {
	s := cmd.Flags()
	s.StringVarP(&f.text, "text", "t", "", "analyse this one `requirement`")
	s.StringArrayVar(&f.read.Columns, "column", nil, "text column, by `name` or number; repeat to join several")
	s.StringVar(&f.read.IDColumn, "id-column", "", "column of your own ids, by `name` or number")
	s.StringVar(&f.read.Sheet, "sheet", "", "sheet of a workbook, by `name` or number")
	s.StringVar(&f.read.Encoding, "encoding", "", "`name` of the text's encoding, such as gb18030 (default UTF-8)")
	s.StringVar(&f.read.Format, "format", "", "`name` of the input's format (default: by its extension)")
	s.BoolVar(&f.dryRun, "dry-run", false, "show the rows, the columns and the estimated cost; send nothing")
	offer(cmd, "format", backlog.Formats()...)
	offer(cmd, "encoding", "gb18030", "big5", "windows-1252", "utf-16le")
}

func (f *flags) addJobFlags(cmd *cobra.Command) {
	s := cmd.Flags()
	s.StringVarP(&f.model, "model", "m", jobs.Default, "`alias` of a model or pipeline in the config")
	s.StringVarP(&f.batch, "batch", "b", "", "`name` of the batch (default: from the file's name)")
	s.BoolVar(&f.noFallback, "no-fallback", false, "take the model's answer or a failure, never a substitute")
	s.BoolVar(&f.redoAll, "redo-all", false, "pay again for rows that a model has already answered")
}

func (f *flags) addOutputFlag(cmd *cobra.Command) {
	cmd.Flags().StringArrayVarP(&f.outputs, "output", "o", nil,
		"write a `file` and no table: ."+strings.Join(report.Formats(), " .")+", or - for JSON lines; may be repeated")
}

func (f *flags) addWaitFlags(cmd *cobra.Command) {
	s := cmd.Flags()
	s.BoolVar(&f.waitFinal, "wait-final", false, "wait until a model has replaced every provisional answer")
	s.BoolVarP(&f.detach, "detach", "d", false, "queue the jobs, print the batch's name and exit")
}

func (f *flags) addModelFlags(cmd *cobra.Command) {
	f.provider = config.DefaultModel()
	s, p, policy := cmd.Flags(), &f.provider.Provider, &f.provider.Policy
	s.SortFlags = false
	s.StringVar(&p.URL, "url", "", "with --local: the provider's base `URL`")
	s.StringVar(&p.Model, "provider-model", "", "with --url: the provider's `name` for the model")
	s.StringVar(&p.KeyEnv, "key-env", "", "with --url: the `variable` that holds the key")
	s.StringVar(&p.API, "api", p.API, "with --url: the wire `format`, openai or anthropic")
	s.IntVar(&policy.Concurrency, "concurrency", policy.Concurrency, "with --url: the most `calls` in flight")
	s.DurationVar(&policy.Timeout, "timeout", policy.Timeout, "with --url: the `time` that one call may take")
	s.StringVar(&p.JSONMode, "json-mode", "", "with --url: the `way` to ask for JSON: "+strings.Join(jsonModes, ", "))
	s.DurationVar(&policy.MaxPause, "max-pause", policy.MaxPause, "with --url: the `time` to wait out an outage before falling back")
	offer(cmd, "api", provider.OpenAI, provider.Anthropic)
	offer(cmd, "json-mode", jsonModes...)
}

var jsonModes = []string{provider.JSONObject, provider.JSONSchema, provider.JSONOff}

// offer gives the shell a flag's values.
func offer(cmd *cobra.Command, flag string, values ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

// given returns the first of the named flags that is on the command line, or "".
func (a *app) given(names ...string) string {
	for _, name := range names {
		if a.cmd.Flags().Changed(name) {
			return "--" + name
		}
	}
	return ""
}

// checkFlags refuses a flag that would otherwise be ignored.
func (a *app) checkFlags() error {
	remote, model := a.given(serverFlags...), a.given(modelFlags...)
	switch {
	case a.local && remote != "":
		return usagef("%s is for running workers, and --local ends with this command; leave one out", remote)
	case !a.local && model != "":
		return usagef("%s needs --local; running workers take their models from their own config", model)
	case model != "" && a.config != "":
		return usagef("%s and --config both describe a model; leave one out", model)
	case model != "" && (a.provider.Provider.URL == "" || a.provider.Provider.Model == ""):
		return usagef("a model needs both --url and --provider-model")
	case a.detach && a.given("output", "wait-final") != "":
		return usagef("--detach does not wait, so it cannot take %s; run `submit results BATCH` later", a.given("output", "wait-final"))
	case a.batch != "" && !jobs.ValidID(a.batch):
		return usagef("--batch %q: use 1 to 128 letters, digits, _ or -", a.batch)
	case !jobs.ValidAlias(cmp.Or(a.model, jobs.Default)):
		return usagef("--model %q: an alias is 1 to 64 letters, digits, _ or -; the provider's own name goes in --provider-model", a.model)
	}
	return nil
}
