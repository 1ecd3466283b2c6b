//go:build !linux

package runner

import (
	"context"

	"github.com/draftproof/draftproof/internal/linux"
)

// Runner cannot be made here: only Linux has the sandbox. The client commands still need its types.
type Runner struct{}

func New(context.Context, Config) (*Runner, error)           { return nil, linux.ErrNeeded }
func (*Runner) Run(context.Context, Command) (Result, error) { return Result{}, linux.ErrNeeded }
func (*Runner) Owner() (uid, gid int)                        { return -1, -1 }
func (Image) Resolve(string) (string, error)                 { return "", linux.ErrNeeded }
func (Registry) IsExposed([]string) bool                     { return true }
