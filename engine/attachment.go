package engine

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"mime"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/guard"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

// An attachment is a file as it was when it was checked.
type attachment struct {
	interp.File
	info   os.FileInfo
	digest string
	isText bool
	text   string // of a text file that is small enough for a prompt
}

func readAttachments(paths []string, allowSecrets bool) ([]attachment, error) {
	if len(paths) > MaxAttachments {
		return nil, fault.New(fault.InvalidInput, "%d files are attached, and awa takes at most %d", len(paths), MaxAttachments).WithFix("attach fewer files")
	}
	var files []attachment
	for _, name := range paths {
		info, err := os.Stat(name)
		switch {
		case err != nil:
			return nil, fault.New(fault.InvalidInput, "cannot attach a file: %w", err).WithFix("check the path given to --attach")
		case !info.Mode().IsRegular():
			return nil, fault.New(fault.InvalidInput, "%s is not a plain file", name).WithFix("attach files one by one, or by a pattern such as 'notes/*.md'")
		case info.Size() > MaxAttachmentBytes:
			return nil, fault.New(fault.InvalidInput, "%s has %d bytes, and awa attaches at most %d", name, info.Size(), MaxAttachmentBytes).WithFix("attach a smaller file")
		case slices.ContainsFunc(files, func(f attachment) bool { return os.SameFile(f.info, info) }):
			continue
		}
		f := attachment{info: info}
		if err := f.read(name, allowSecrets); err != nil {
			return nil, err
		}
		files = append(files, f)
	}
	return files, nil
}

func (f *attachment) read(name string, allowSecrets bool) (err error) {
	if f.Path, err = filepath.Abs(name); err != nil {
		return err
	}
	unreadable := func(err error) error {
		return fault.New(fault.InvalidInput, "cannot attach a file: %w", err).WithFix("check that you can read %s", name)
	}
	file, err := os.Open(name)
	if err != nil {
		return unreadable(err)
	}
	defer file.Close()
	sum := sha256.New()
	var content bytes.Buffer
	source := io.TeeReader(file, sum)
	if _, err := io.CopyN(&content, source, 512); err != nil && err != io.EOF { //nolint:errorlint // CopyN returns io.EOF itself
		return unreadable(err)
	}
	sniffed, _, _ := strings.Cut(http.DetectContentType(content.Bytes()), ";")
	// A log with a stray control byte is still text; a picture or archive has a known signature or a zero byte.
	textual := strings.HasPrefix(sniffed, "text/") || sniffed != "application/pdf" && bytes.IndexByte(content.Bytes(), 0) < 0
	var rest io.Writer = &content
	if !textual {
		rest = io.Discard
	}
	if _, err := io.Copy(rest, source); err != nil {
		return unreadable(err)
	}
	f.Name, f.Type, f.digest = filepath.Base(name), sniffed, hex.EncodeToString(sum.Sum(nil))
	if !textual {
		return nil
	}
	decoded, err := text.Decode(name, content.Bytes())
	if f.isText = err == nil; f.isText {
		f.Type = "text/plain"
	} else {
		decoded = content.String() // in whatever encoding, a token is ASCII
	}
	if f.isText && len(decoded) <= MaxPromptBytes {
		f.text = decoded
	}
	if allowSecrets {
		return nil
	}
	if err := guard.CheckSecrets(name, decoded); err != nil {
		return fault.From(err).At("secrets")
	}
	return nil
}

func (f *attachment) acceptedBy(a *dsl.Attach) bool {
	if a == nil || a.MaxBytes > 0 && f.info.Size() > int64(a.MaxBytes) {
		return false
	}
	ext := strings.ToLower(filepath.Ext(f.Name))
	return len(a.Accept) == 0 || slices.ContainsFunc(a.Accept, func(kind string) bool {
		byName, _, _ := strings.Cut(mime.TypeByExtension(ext), ";")
		named, _ := path.Match(kind, byName)
		sniffed, _ := path.Match(kind, f.Type)
		return strings.EqualFold(kind, ext) || named || sniffed
	})
}

// placeFiles uploads what the site takes, and puts other text files in the prompt.
func (o *order) placeFiles() error {
	a := o.recipe.Attach
	prompt := []string{o.Prompt}
	for _, f := range o.files {
		switch {
		case f.acceptedBy(a) && (a.MaxFiles == 0 || len(o.ask.Files) < a.MaxFiles):
			o.ask.Files = append(o.ask.Files, f.File)
		case f.isText && (f.text != "" || f.info.Size() <= MaxPromptBytes):
			prompt = append(prompt, fenced(f.Name, f.text))
			o.inlined = append(o.inlined, f.Name)
		default:
			return fault.New(fault.AttachmentFailed, "%s does not take %s (%s, %d bytes) as an upload, and it cannot go in the prompt as text", o.recipe.Name, f.Name, f.Type, f.info.Size()).
				WithFix("leave it out, or choose a site that lists attach in awa sites")
		}
	}
	if o.ask.Prompt = strings.Join(prompt, "\n\n"); len(o.ask.Prompt) > MaxPromptBytes {
		return fault.New(fault.PromptTooLong, "with its files the prompt has %d bytes, and awa takes at most %d", len(o.ask.Prompt), MaxPromptBytes).
			WithFix("attach less, or choose a site that lists attach in awa sites")
	}
	return nil
}

// unchanged reports a file that is no longer the one that was checked for secrets.
func (o *order) unchanged() error {
	for _, f := range o.files {
		if !slices.Contains(o.ask.Files, f.File) {
			continue
		}
		if now, err := os.Stat(f.Path); err != nil || now.Size() != f.info.Size() || !now.ModTime().Equal(f.info.ModTime()) {
			return fault.New(fault.AttachmentFailed, "%s changed after it was checked", f.Name).WithFix("ask again once nothing writes to it")
		}
	}
	return nil
}

// fenced labels a file's text, in a fence longer than any inside it.
func fenced(name, content string) string {
	fence := text.Fence(content, 3)
	return "File: " + text.Clip(name, 255) + "\n" + fence + "\n" + strings.TrimSuffix(content, "\n") + "\n" + fence
}
