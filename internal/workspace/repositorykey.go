package workspace

import "strconv"

// RepositoryKey is the [Source] key of a repository on GitHub. Its id outlasts a rename.
func RepositoryKey(id int64) string { return strconv.FormatInt(id, 10) }
