package sites

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/awa-cli/awa/dsl"
)

// A userFile is a file from the user's folder, or the reason it cannot be read.
type userFile struct {
	dsl.File
	err error
}

// id returns the id that the file declares or, failing that, its name.
func (f userFile) id() string {
	if id := f.ID(); dsl.CheckID(id) == nil {
		return id
	}
	return strings.TrimSuffix(filepath.Base(f.Name), filepath.Ext(f.Name))
}

func readUserFile(path string) userFile {
	f, err := os.Open(path)
	if err != nil {
		return userFile{dsl.File{Name: path}, err}
	}
	defer f.Close()
	// One byte past the limit is enough for the loader to refuse the file.
	data, err := io.ReadAll(io.LimitReader(f, dsl.MaxFileSize+1))
	return userFile{dsl.File{Name: path, Data: data}, err}
}

// userFiles reads the folder's *.yaml and *.yml files, by id. It leaves out
// hidden ones, which editors make, and a folder that cannot be listed has none.
func (c Catalog) userFiles() map[string][]userFile {
	entries, _ := os.ReadDir(c.Dir)
	files := map[string][]userFile{}
	for _, entry := range entries {
		path := filepath.Join(c.Dir, entry.Name())
		if ext := strings.ToLower(filepath.Ext(path)); ext != ".yaml" && ext != ".yml" || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			continue
		}
		f := readUserFile(path)
		id := f.id()
		files[id] = append(files[id], f)
	}
	return files
}

// UserPath returns the path of the user's file for id, or where to create
// one. The id must have passed dsl.CheckID.
func (c Catalog) UserPath(id string) string {
	if own := c.userFiles()[id]; len(own) > 0 {
		return own[0].Name
	}
	// The natural name may belong to a file that declares another id.
	for name := id; ; name += "_" {
		path := filepath.Join(c.Dir, name+".yaml")
		if _, err := os.Lstat(path); err != nil {
			return path
		}
	}
}
