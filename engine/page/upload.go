package page

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

// Upload gives files to a file input, or to the control that asks for them.
func (v Verbs) Upload(ctx context.Context, target Target, paths ...string) (*Result, error) {
	if len(paths) == 0 {
		return nil, invalid("no file is named").WithFix("give the path of a file")
	}
	var files, names []string
	for _, path := range paths {
		file, err := readable(path)
		if err != nil {
			return nil, invalid("cannot upload %s: %w", path, err).WithFix("give the path of a file that you can read")
		}
		files, names = append(files, file), append(names, filepath.Base(file))
	}
	return v.act(ctx, func(ctx context.Context, t *tab) (any, error) {
		return "attached " + strings.Join(names, ", "), t.onTarget(ctx, target, "upload", func(m *match) error {
			one := invalid("%s takes one file", m.What).WithFix("name only one")
			if m.Way == "file" && len(files) > 1 {
				return one
			}
			if m.Way != "mouse" {
				return m.world.SetFiles(ctx, m.ref(), files)
			}
			chooser, err := t.openChooser(ctx, m)
			if err != nil {
				return err
			}
			if chooser.Mode == proto.PageFileChooserOpenedModeSelectSingle && len(files) > 1 {
				return one
			}
			return proto.DOMSetFileInputFiles{Files: files, BackendNodeID: chooser.BackendNodeID}.Call(m.world.Page(ctx))
		})
	})
}

func readable(path string) (string, error) {
	if info, err := os.Stat(path); err != nil {
		return "", errors.Unwrap(err)
	} else if !info.Mode().IsRegular() {
		return "", errors.New("it is not a file")
	}
	f, err := os.Open(path)
	if err != nil {
		return "", errors.Unwrap(err)
	}
	defer f.Close()
	return filepath.Abs(path)
}

func (t *tab) openChooser(ctx context.Context, m *match) (chooser *proto.PageFileChooserOpened, err error) {
	if err := (proto.PageSetInterceptFileChooserDialog{Enabled: true}).Call(m.world.Page(ctx)); err != nil {
		return nil, err
	}
	if err := m.world.Click(ctx, m.ref()); err != nil {
		return nil, err
	}
	if !t.await(ctx, 2*time.Second, func(e *events) bool { chooser = e.chooser; return chooser != nil }) {
		return nil, invalid("%s was clicked, and asked for no file", m.What).WithFix("name the file input itself, such as 'input[type=file]'")
	}
	return chooser, nil
}
