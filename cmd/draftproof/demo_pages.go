package main

import (
	"context"
	"io"
)

// offerPages ends the demo. It gives a link only if it will stay to answer it.
func offerPages(ctx context.Context, out io.Writer, svc *service, wait bool) {
	const heading = "The pages: both runs step by step, the audit trail and alerts"
	if !wait {
		section(out, heading, "To open them, run the demo on a terminal, or run `bin/draftproof demo --wait`.")
		return
	}
	section(out, heading, "    "+svc.web.OneTimeLink()+"\n\nThe link signs in one browser as the operator. Press Ctrl-C to end the demo and delete its data.")
	<-ctx.Done()
}
