package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestReadmeQueryPrintsWhatItShows(t *testing.T) {
	readme, err := os.ReadFile("../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	shown := regexp.MustCompile("(?s)go run ./cmd/irdl query '(.*?)' (\\S+)\n```\n\n```\n(.*?)```").
		FindStringSubmatch(strings.ReplaceAll(string(readme), "\r", ""))
	if shown == nil {
		t.Fatal("the README shows no query with its output")
	}
	cmd := exec.CommandContext(t.Context(), "irdl", "query", "--format=table", shown[1], shown[2])
	cmd.Dir = "../.."
	if got, err := cmd.CombinedOutput(); err != nil || string(got) != shown[3] {
		t.Errorf("got (%v):\n%s\nthe README shows:\n%s", err, got, shown[3])
	}
}
