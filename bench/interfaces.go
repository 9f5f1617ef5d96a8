package main
import "context"
func interfaces(context.Context, *bench) {}
