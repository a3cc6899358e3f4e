package workspace

// Checkout copies this repository to a folder, where it will have a server of its own and no disk cache.
func Checkout(dir string) (*Workspace, error) {
	w := New(dir)
	w.Flags = []string{"--disk_cache="}
	return w, Copy(".", dir)
}
