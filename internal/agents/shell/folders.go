package shell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func (r *reader) folder() string {
	if len(r.folders) != 1 {
		return Unknown
	}
	return r.folders[0]
}

// glob returns the pattern, which may yet match files that the script makes, and what it matches now.
func (r *reader) glob(pattern string) []string {
	all := []string{pattern}
	for _, folder := range r.folders {
		paths := []string{""}
		if strings.HasPrefix(pattern, "/") {
			folder = ""
		}
		for segment := range strings.SplitSeq(pattern, "/") {
			var next []string
			for _, path := range paths {
				if !r.spend(1) {
					return all
				}
				if !strings.ContainsAny(segment, "*?[") {
					next = append(next, path+segment+"/")
					continue
				}
				entries, _ := os.ReadDir(folder + "/" + path) // what cannot be listed matches nothing
				r.spend(len(entries))
				for _, entry := range entries {
					if ok, _ := filepath.Match(segment, entry.Name()); ok && (entry.Name()[0] != '.' || segment[0] == '.') {
						next = append(next, path+entry.Name()+"/")
					}
				}
			}
			paths = next
		}
		for _, path := range paths {
			all = append(all, strings.TrimSuffix(path, "/"))
		}
	}
	return all
}

func (r *reader) changeFolder(name string, args []string) {
	target := r.start.Home
	if args = slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return Among("-P -L --", arg) }); len(args) > 0 {
		target = args[0]
	}
	from := r.folders
	if name == "popd" || target == "-" {
		if r.folders, r.previous = r.previous, []string{Unknown}; len(r.folders) == 0 {
			r.folders = []string{Unknown}
		}
		return
	}
	var to []string
	for _, folder := range from {
		path := filepath.Join(folder, target)
		if filepath.IsAbs(target) {
			path = filepath.Clean(target)
		} else if !Known(folder) {
			path = Unknown
		}
		if !Known(target) {
			path = Unknown
		}
		to = append(to, path)
		// If it fails, what follows a semicolon runs where it was.
		if _, err := os.Stat(path); err != nil && !r.inProject(folder) {
			r.skipped = append(r.skipped, r.snapshot())
		}
	}
	r.folders, r.previous = union(to, nil), from
}

func (r *reader) inProject(folder string) bool {
	return r.start.Project != "" && strings.HasPrefix(folder+"/", r.start.Project+"/")
}
