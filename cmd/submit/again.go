package main

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"example.com/reqfuse/internal/config"
)

// about is the command line for a subcommand that only needs the same server.
func (a *app) about(args ...string) string {
	return a.again(func(flag string) bool { return a.cmd.Root().PersistentFlags().Lookup(flag) != nil }, args...)
}

// retrying is the command line that retries a batch, with the same models and outputs.
func (a *app) retrying(name string) string {
	retry, _, _ := a.cmd.Root().Find([]string{"retry"})
	return a.again(func(flag string) bool { return retry.Flag(flag) != nil }, "retry", name)
}

// resuming is this command line again. The batch remembers an order to redo all
// rows, and repeating it would pay twice.
func (a *app) resuming(name string) string {
	args := slices.Clone(a.cmd.Flags().Args())
	if len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' && isFile(args[0]) {
		args[0] = "./" + args[0]
	}
	if a.cmd.HasParent() {
		args = slices.Insert(args, 0, a.cmd.Name())
	} else if len(args) == 0 || !isFile(args[0]) {
		return a.retrying(name) // the input is gone, but the server has its rows
	}
	return a.again(func(flag string) bool { return flag != "redo-all" }, args...)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return path != "-" && !strings.HasPrefix(path, "/dev/") && err == nil && info.Mode().IsRegular()
}

// again is a command line with args, and with those flags of this one that keep accepts.
func (a *app) again(keep func(flag string) bool, args ...string) string {
	words := append([]string{os.Args[0]}, args...)
	a.cmd.Flags().Visit(func(f *pflag.Flag) {
		if !keep(f.Name) {
			return
		}
		values := []string{f.Value.String()}
		if list, ok := f.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			switch {
			case f.Value.Type() == "bool" && value == "true":
				words = append(words, "--"+f.Name)
			case f.Value.Type() == "bool":
			case f.Name == "server", f.Name == "url":
				words = append(words, "--"+f.Name, config.Redact(value))
			default:
				words = append(words, "--"+f.Name, value)
			}
		}
	})
	for i, word := range words {
		words[i] = quote(word)
	}
	return strings.Join(words, " ")
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:@%+,=-]+$`)

// quote makes a word of a POSIX shell.
func quote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
