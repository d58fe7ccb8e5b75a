package dsl

import (
	"os"
	"testing"
)

func TestExample(t *testing.T) {
	data, _ := os.ReadFile("testdata/example.yaml")
	r, err := Load(nil, File{"example.yaml", data})
	if err != nil {
		t.Fatal(err)
	}
	ok, err := r.Steps[4].Poll.Until.Eval(&Facts{Answers: map[Query]any{{Func: "reply.has", Name: Finished}: true}})
	if !ok || err != nil {
		t.Fatal(ok, err)
	}
	if _, err := r.Compile(`count("reply") > 1 && request.saw("x") && lower(text("reply")) matches "a" && attr("send","x") in ["a"] && ask.think`); err != nil {
		t.Fatal(err)
	}
}
