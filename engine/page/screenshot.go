package page

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/internal/store"
)

const (
	// maxShotSide is the most CSS pixels that the browser reliably draws at once.
	maxShotSide = 16384
	// keptShots is how many screenshots stay in awa's own folder.
	keptShots = 50
)

// A Shot says what a screenshot shows, and where it goes.
type Shot struct {
	// Path ends in .png, .jpg or .webp. If it is empty, awa chooses one.
	Path string
	// Full takes the whole page, and Target one element, in place of the window.
	Full   bool
	Target Target
}

// Screenshot writes a picture to a private file. Its result is the file's path.
func (v Verbs) Screenshot(ctx context.Context, shot Shot) (*Result, error) {
	if shot.Full && shot.Target.Query != "" {
		return nil, invalid("a screenshot is of the full page or of one element").WithFix("leave out --full or --selector")
	}
	path := shot.Path
	if path == "" {
		path = nextShot(filepath.Join(v.Browser.StateDir, "screenshots"))
	}
	format, known := map[string]proto.PageCaptureScreenshotFormat{".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".webp": "webp"}[strings.ToLower(filepath.Ext(path))]
	if !known {
		return nil, invalid("a screenshot's name ends in .png, .jpg or .webp").WithFix("name the file as in shot.png; for an element, use --selector")
	}
	return v.look(ctx, func(ctx context.Context, t *tab) (any, error) {
		// The browser enlarges the page for a picture, and then restores the
		// size that it found, which must not be another picture's.
		lock, err := store.Acquire(ctx, t.file(".shot.lock"), left(ctx, t.timeout()))
		if err != nil {
			return nil, err
		}
		defer lock.Release()
		request := proto.PageCaptureScreenshot{Format: format, OptimizeForSpeed: true}
		if shot.Full || shot.Target.Query != "" {
			if err := t.frame(ctx, shot.Target, &request); err != nil {
				return nil, err
			}
		}
		picture, err := request.Call(t.world.Page(ctx))
		if err != nil {
			return nil, err
		}
		return save(path, func(path string) error { return store.WriteFile(path, picture.Data) })
	})
}

// nextShot names a new screenshot in dir, and removes the oldest of those
// that it has named before.
func nextShot(dir string) string {
	const layout = "20060102-150405.000000.png"
	earlier, _ := os.ReadDir(dir)
	earlier = slices.DeleteFunc(earlier, func(e os.DirEntry) bool {
		_, err := time.Parse(layout, e.Name())
		return err != nil
	})
	for _, old := range earlier[:max(0, len(earlier)-keptShots+1)] {
		_ = os.Remove(filepath.Join(dir, old.Name()))
	}
	return filepath.Join(dir, time.Now().UTC().Format(layout))
}

// frame aims a screenshot at an element, or at the whole page for no target.
func (t *tab) frame(ctx context.Context, target Target, request *proto.PageCaptureScreenshot) (err error) {
	m := &match{world: t.world}
	if target.Query != "" {
		if m, err = t.find(ctx, target, "picture"); err != nil {
			return err
		}
	}
	if m.world != t.world {
		return invalid("%s is in a frame of another site", m.What).WithFix("take the frame itself: --selector iframe")
	}
	var box struct {
		X, Y, Width, Height float64
		Inside              bool
	}
	if err := t.world.Call(ctx, &box, "boxOf", m.ref()); err != nil {
		return err
	}
	if box.Width < 1 || box.Height < 1 {
		return invalid("there is nothing to take: it has no size").WithFix("choose another element with --selector")
	}
	if box.Width > maxShotSide || box.Height > maxShotSide {
		t.meta.Truncated = true
		t.note(fmt.Sprintf("The picture stops at %d of %.0f by %.0f pixels.", maxShotSide, box.Width, box.Height))
	}
	request.Clip = &proto.PageViewport{X: box.X, Y: box.Y, Width: min(box.Width, maxShotSide), Height: min(box.Height, maxShotSide), Scale: 1}
	request.CaptureBeyondViewport = !box.Inside
	return nil
}

// save writes a file that the user has named, and returns its full path.
func save(path string, write func(path string) error) (string, error) {
	full, err := filepath.Abs(path)
	if info, missing := os.Stat(path); missing == nil && !info.Mode().IsRegular() {
		return "", invalid("%s is not a file", path).WithFix("name a file in a folder that you may write to")
	}
	if err == nil {
		err = write(full)
	}
	if err != nil {
		return "", invalid("cannot write %s: %w", path, err).WithFix("name a file in a folder that you may write to")
	}
	return full, nil
}
