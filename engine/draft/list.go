package draft

import "slices"

func filter[T any](list []T, keep func(T) bool) []T {
	var kept []T
	for _, each := range list {
		if keep(each) {
			kept = append(kept, each)
		}
	}
	return kept
}

// prefer narrows a list to those that pass, unless none does.
func prefer[T any](list []T, keep func(T) bool) []T {
	if kept := filter(list, keep); len(kept) > 0 {
		return kept
	}
	return list
}

func every[T any](list []T, test func(T) bool) bool {
	return !slices.ContainsFunc(list, func(each T) bool { return !test(each) })
}

func first[T any](list []T, n int) []T { return list[:min(len(list), n)] }
