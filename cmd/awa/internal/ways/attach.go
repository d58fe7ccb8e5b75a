package ways

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/awa-cli/awa/engine"
)

// Attachments turns paths and globs into absolute paths, each once.
func Attachments(ctx context.Context, patterns []string) ([]string, error) {
	var files []string
	for _, pattern := range patterns {
		matches, err := UnlessCancelled(ctx, func() ([]string, error) { return glob(pattern) })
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
				return nil, Invalid("more than %d files are attached", engine.MaxAttachments).WithFix("attach fewer files, or narrow the pattern")
			}
		}
	}
	return files, nil
}

// glob matches as a shell does: a wildcard passes over hidden files, which
// are where secrets live. A file's own name wins over its reading as a pattern.
func glob(pattern string) ([]string, error) {
	if pattern == "" {
		return nil, Invalid("an attachment's name is empty").WithFix("name a file, or leave the attachment out")
	}
	if _, err := os.Lstat(pattern); err == nil || !strings.ContainsAny(pattern, "*?[{") {
		return []string{pattern}, nil
	}
	matches, err := doublestar.FilepathGlob(pattern, doublestar.WithFilesOnly(), doublestar.WithNoHidden())
	if err != nil || len(matches) == 0 {
		return nil, Invalid("no file matches %s", pattern).WithFix("check the pattern and the working folder")
	}
	slices.Sort(matches)
	return matches, nil
}
