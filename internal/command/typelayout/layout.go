// Package typelayout presents what the source pack derives about the layout of types.
//
// A class shows each virtual base, direct or not, where it lies in an object of just that class. A Rust
// enum shows its discriminant and the fields of each variant, and a C enum its constants.
//
// The tests compare sizes, alignments, offsets and proposed orders with Clang's record layouts, for random
// C and C++ types on twelve targets, and every offset, size, hole and padding with pahole's. The output
// differs on purpose where pahole 1.24 is wrong:
//
//   - A base whose tail padding holds a member is cut short. pahole shows a hole of about 65,536 bytes, as
//     it does for the reordered fields of a Rust struct.
//   - A member of an empty or opaque class has its width, or 0 if it overlaps another. pahole always gives
//     0.
//   - A pointer to a member and nullptr_t have their widths, where pahole's are random.
//   - The discriminant of a Rust enum is shown, where pahole has a hole in each variant.
package typelayout

// Layout is one source type. Offsets and widths within it are in bits.
type Layout struct {
	Name string `json:"name"`
	// Kind is one of source.kind's, or "class". A Rust enum with data is an "enum".
	Kind  string `json:"kind"`
	File  string `json:"file,omitempty"`
	Line  int    `json:"line,omitempty"`
	Size  int64  `json:"size"`
	Align int64  `json:"align"`
	// PackedAlign is set if the type may be packed, which debug info does not say. It is then the least that Align may be.
	PackedAlign int64 `json:"packed_align,omitempty"`
	// Opaque says that the type is only declared. Size is then 0 unless debug info states it.
	Opaque bool `json:"opaque,omitempty"`

	Parts []Part `json:"parts,omitempty"`
	// VirtualBases names all of them, direct or not. Those whose place is known are among the parts too.
	VirtualBases []string     `json:"virtual_bases,omitempty"`
	Enumerators  []Enumerator `json:"enumerators,omitempty"`
	Smaller      *Order       `json:"smaller,omitempty"`
}

// Role says what a part of a type is.
type Role string

// The roles.
const (
	Discriminant Role = "discriminant"
	Base         Role = "base"
	Member       Role = "member"
	Pointer      Role = "pointer" // to the table of virtual bases
	Variant      Role = "variant"
	Hole         Role = "hole"
	Padding      Role = "padding"
)

// Part is a stretch of a type. Its offset counts from the start of the outermost type.
type Part struct {
	Role     Role   `json:"role"`
	Name     string `json:"name,omitempty"`
	Type     string `json:"type,omitempty"`
	Offset   int64  `json:"bit_offset"`
	Bits     int64  `json:"bits"`
	BitField bool   `json:"bit_field,omitempty"`
	Virtual  bool   `json:"virtual,omitempty"`
	// Value is that of the discriminant, for a variant that has one.
	Value *int64 `json:"value,omitempty"`
	// Parts are those of a variant or an anonymous member.
	Parts []Part `json:"parts,omitempty"`
}

// Enumerator is a constant of an enum.
type Enumerator struct {
	Name  string `json:"name"`
	Value int64  `json:"value"`
}

// Order is the members of a struct in an order that makes it smaller.
type Order struct {
	Size    int64  `json:"size"`
	Members []Part `json:"members"`
}
