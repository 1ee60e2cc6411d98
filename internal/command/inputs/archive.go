package inputs

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/irdl/irdl/internal/objfile"
)

func (l *List) readArchive(name string) {
	if l.seen[Identity(name)] {
		return
	}
	l.seen[Identity(name)] = true
	archive, err := objfile.ReadArchive(name)
	var members, opaque []*objfile.Member
	if err == nil {
		members, opaque, err = archive.Sort()
	}
	if err != nil {
		l.Errors = append(l.Errors, err)
		return
	}
	l.opaque = append(l.opaque, opaque...)
	for _, member := range members {
		if input := memberInput(archive, member); !archive.Thin || input.object != Identity(member.File) {
			l.Inputs = append(l.Inputs, input)
		} else if !l.seen[input.object] { // it may be named as a file too
			l.seen[input.object], l.Inputs = true, append(l.Inputs, input)
		}
	}
}

func memberInput(archive *objfile.Archive, member *objfile.Member) Input {
	object := Identity(member.File)
	if !archive.Thin || objfile.IsArchive(member.File) {
		object = filepath.Join(object, path.Base(member.Name))
	}
	return Input{Name: member.Label, Within: member.Name, Size: member.Size, member: member, object: object}
}

// File returns the path of the file that holds the input, if one does.
func (i Input) File() string {
	if i.member != nil {
		return i.member.File
	}
	return i.Name
}

// RequireBitcode makes an error of the members that have none, but for those whose names match some patterns.
func (l *List) RequireBitcode(excused []string) {
	var refused []*objfile.Member
	l.opaque = slices.DeleteFunc(l.opaque, func(m *objfile.Member) bool {
		for _, pattern := range excused {
			if matches, _ := path.Match(pattern, path.Base(m.Name)); matches { // a broken pattern excuses nothing
				return false
			}
		}
		refused = append(refused, m)
		return true
	})
	if len(refused) > 0 {
		l.Errors = append(l.Errors, fmt.Errorf("%w\nnote: --skip-member PATTERN leaves out members such as those written in assembly", objfile.LackOfBitcode(refused)))
	}
}
