package cli

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/awa-cli/awa/engine"
)

// expandAttachments turns paths and globs into absolute paths, each once.
func expandAttachments(ctx context.Context, patterns []string) ([]string, error) {
	var files []string
	for _, pattern := range patterns {
		matches, err := unlessCancelled(ctx, func() ([]string, error) { return glob(pattern) })
		if err != nil {
			return nil, err
		}
		for _, match := range matches {
			path, err := filepath.Abs(match)
			if err != nil {
				return nil, err
			}
			if !slices.Contains(files, path) {
				files = append(files, path)
			}
			if len(files) > engine.MaxAttachments {
				return nil, invalid("more than %d files are attached", engine.MaxAttachments).WithFix("attach fewer files, or narrow the pattern")
			}
		}
	}
	return files, nil
}

// glob matches as a shell does: a wildcard passes over hidden files, which
// are where secrets live. A file's own name wins over its reading as a pattern.
func glob(pattern string) ([]string, error) {
	if pattern == "" {
		return nil, invalid("an attachment's name is empty").WithFix("name a file, or leave the attachment out")
	}
	if _, err := os.Lstat(pattern); err == nil || !strings.ContainsAny(pattern, "*?[{") {
		return []string{pattern}, nil
	}
	matches, err := doublestar.FilepathGlob(pattern, doublestar.WithFilesOnly(), doublestar.WithNoHidden())
	if err != nil || len(matches) == 0 {
		return nil, invalid("no file matches %s", pattern).WithFix("check the pattern and the working folder")
	}
	slices.Sort(matches)
	return matches, nil
}

// checkStrayFiles catches --attach *.go, whose later files the shell has
// turned into arguments that would pass for words of the prompt.
func checkStrayFiles(args []string) error {
	for _, arg := range args {
		if info, err := os.Stat(arg); err == nil && info.Mode().IsRegular() {
			return invalid("%s is a file, but stands where the prompt goes", arg).
				WithFix("quote the prompt and any pattern, as in --attach '*.go', or repeat the option for each file")
		}
	}
	return nil
}
