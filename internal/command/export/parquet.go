package export

import (
	"bufio"
	"cmp"
	"reflect"
	"strconv"

	"github.com/parquet-go/parquet-go"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/command/table"
)

// parquetFile writes a table. Each row group has buffers of its own, as the writer's would stay at their largest.
type parquetFile struct {
	writer  *parquet.GenericWriter[any] // the library's type for a schema that is made at run time
	columns []Column
	group   *parquet.ConcurrentRowGroupWriter // or nil
}

const (
	// A row group is held in memory, and ends at maxGroupBytes. Every table has one, so between
	// modules the limit is lower.
	maxGroupBytes  = 8 << 20
	keptGroupBytes = 128 << 10
	rowsAtOnce     = 64
)

func parquetOutputs(tables []Table) (outputs []output) {
	for i, t := range tables {
		outputs = append(outputs, output{i, t.Name + ".parquet", func(out *bufio.Writer) tableFile { return newParquetFile(out, t) }})
	}
	return outputs
}

func newParquetFile(out *bufio.Writer, t Table) tableFile {
	return &parquetFile{columns: t.Columns, writer: parquet.NewGenericWriter[any](out, parquetSchema(t),
		parquet.Compression(&parquet.Snappy), parquet.WriteBufferSize(0), parquet.PageBufferSize(32<<10),
		parquet.KeyValueMetadata("irdl.format_version", strconv.Itoa(Version)), parquet.KeyValueMetadata("irdl.relation", t.Relation))}
}

// parquetSchema goes by way of a struct type, since a parquet.Group would sort the columns by name.
func parquetSchema(t Table) *parquet.Schema {
	fields := make([]reflect.StructField, len(t.Columns))
	for i, column := range t.Columns {
		fields[i] = reflect.StructField{Name: "Column" + strconv.Itoa(i), Type: reflect.TypeFor[string](), Tag: reflect.StructTag(`parquet:"` + column.Name + `,dict"`)}
		switch column.Type {
		case numberType:
			fields[i].Type = reflect.TypeFor[int64]()
		case floatType:
			fields[i].Type = reflect.TypeFor[float64]()
		}
	}
	return parquet.NewSchema(t.Name, parquet.SchemaOf(reflect.New(reflect.StructOf(fields)).Interface()))
}

func (p *parquetFile) write(b batch) error {
	text := table.Cached(func(id value.ID) parquet.Value { return parquet.ValueOf(table.UTF8(b.values.Text(id))) })
	cell := func(id value.ID, column Column) parquet.Value {
		switch column.Type {
		case numberType:
			return parquet.Int64Value(b.values.Bits(id))
		case floatType:
			return parquet.DoubleValue(b.values.Float64(id))
		}
		return text(id)
	}
	module := parquet.ValueOf(table.UTF8(b.module))
	rows, count := make([]parquet.Row, rowsAtOnce), 0
	for row := range b.rows {
		rows[count] = append(rows[count][:0], module.Level(0, 0, 0))
		for i, id := range row {
			rows[count] = append(rows[count], cell(id, p.columns[i+1]).Level(0, 0, i+1))
		}
		if count = (count + 1) % rowsAtOnce; count == 0 {
			if err := p.add(rows, maxGroupBytes); err != nil {
				return err
			}
		}
	}
	return p.add(rows[:count], keptGroupBytes)
}

// add puts rows into the row group, and ends that if it has reached a size.
func (p *parquetFile) add(rows []parquet.Row, size int64) error {
	if p.group == nil && len(rows) == 0 {
		return nil
	} else if p.group == nil {
		p.group = p.writer.BeginRowGroup()
	}
	_, err := p.group.WriteRows(rows)
	if err == nil && p.group.Size() >= size {
		_, err = p.group.Commit()
		p.group = nil
	}
	return err
}

func (p *parquetFile) finish() error { return cmp.Or(p.add(nil, 0), p.writer.Close()) }
