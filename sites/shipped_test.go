package sites

import "testing"

func TestShippedRecipesLoad(t *testing.T) {
	for _, id := range (Catalog{}).IDs() {
		if _, err := (Catalog{}).Load(id); err != nil {
			t.Error(err)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, id := range []string{"duckai", "chatgpt"} {
		b.Run(id, func(b *testing.B) {
			for b.Loop() {
				if _, err := (Catalog{}).Load(id); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
