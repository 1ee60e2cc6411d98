package export

import (
	"bufio"
	"encoding/binary"
	"math"
	"strconv"

	"github.com/klauspost/compress/s2"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/table"
)

// parquetFile puts a table together from parquet-go's structures and encoders. That library's own writer
// would link protobuf, a geometry library and unused codecs into every command.
//
// A row group holds rows of one module. Each of its columns is a dictionary and one page of indices.
type parquetFile struct {
	out     *bufio.Writer
	offset  int64
	columns []Column
	footer  format.FileMetaData
}

const (
	parquetMagic = "PAR1"
	// A row group ends at either limit.
	maxGroupRows  = 1 << 17
	maxGroupBytes = 16 << 20
)

func newParquetFile(out *bufio.Writer, t Table) tableFile {
	p := &parquetFile{out: out, columns: t.Columns, footer: format.FileMetaData{
		Version: 1, CreatedBy: "irdl", RowGroups: []format.RowGroup{},
		Schema:           []format.SchemaElement{{Name: t.Name, NumChildren: thrift.New(int32(len(t.Columns)))}},
		KeyValueMetadata: []format.KeyValue{{Key: "irdl.format_version", Value: strconv.Itoa(Version)}, {Key: "irdl.relation", Value: t.Relation}},
	}}
	for _, column := range t.Columns {
		element := format.SchemaElement{Name: column.Name, Type: thrift.New(physicalType(column)), RepetitionType: thrift.New(format.Required)}
		if physicalType(column) == format.ByteArray {
			element.ConvertedType = thrift.New(deprecated.UTF8)
		}
		p.footer.Schema = append(p.footer.Schema, element)
	}
	p.put([]byte(parquetMagic))
	return p
}

func physicalType(column Column) format.Type {
	switch column.Type {
	case numberType:
		return format.Int64
	case floatType:
		return format.Double
	}
	return format.ByteArray
}

func (p *parquetFile) put(data []byte) {
	p.out.Write(data)
	p.offset += int64(len(data))
}

// chunk is one column of a row group.
type chunk struct {
	numbers    map[value.ID]int32
	dictionary []byte
	indices    []int32
}

// add returns by how many bytes the dictionary grew.
func (c *chunk) add(values *value.Table, id value.ID, column Column) int {
	number, known := c.numbers[id]
	before := len(c.dictionary)
	if !known {
		number = int32(len(c.numbers))
		if c.numbers[id] = number; physicalType(column) == format.ByteArray {
			text := table.UTF8(values.Text(id))
			c.dictionary = append(binary.LittleEndian.AppendUint32(c.dictionary, uint32(len(text))), text...)
		} else {
			c.dictionary = binary.LittleEndian.AppendUint64(c.dictionary, uint64(values.Bits(id)))
		}
	}
	c.indices = append(c.indices, number)
	return len(c.dictionary) - before
}

func (p *parquetFile) write(b batch) error {
	module := b.values.String(b.module)
	var chunks []chunk
	size := 0
	for row := range b.rows {
		for len(chunks) < len(p.columns) {
			chunks = append(chunks, chunk{numbers: map[value.ID]int32{}})
		}
		size += chunks[0].add(b.values, module, p.columns[0])
		for i, id := range row {
			size += chunks[i+1].add(b.values, id, p.columns[i+1])
		}
		if size >= maxGroupBytes || len(chunks[0].indices) == maxGroupRows {
			if err := p.writeGroup(chunks); err != nil {
				return err
			}
			chunks, size = nil, 0
		}
	}
	if chunks == nil {
		return nil
	}
	return p.writeGroup(chunks)
}

func (p *parquetFile) writeGroup(chunks []chunk) error {
	group := format.RowGroup{NumRows: int64(len(chunks[0].indices)), FileOffset: p.offset, Ordinal: int16(min(len(p.footer.RowGroups), math.MaxInt16))}
	for i, c := range chunks {
		about, err := p.writeChunk(c, p.columns[i])
		if err != nil {
			return err
		}
		group.Columns = append(group.Columns, format.ColumnChunk{MetaData: about})
		group.TotalByteSize += about.TotalUncompressedSize
		group.TotalCompressedSize += about.TotalCompressedSize
	}
	p.footer.RowGroups, p.footer.NumRows = append(p.footer.RowGroups, group), p.footer.NumRows+group.NumRows
	return nil
}

func (p *parquetFile) writeChunk(c chunk, column Column) (format.ColumnMetaData, error) {
	about := format.ColumnMetaData{
		Type: physicalType(column), PathInSchema: []string{column.Name}, NumValues: int64(len(c.indices)),
		Encoding: []format.Encoding{format.Plain, format.RLE, format.RLEDictionary}, Codec: format.Snappy, DictionaryPageOffset: p.offset,
	}
	indices, err := new(rle.DictionaryEncoding).EncodeInt32(nil, c.indices)
	if err != nil {
		return about, err
	}
	if err := p.writePage(&about, c.dictionary, format.PageHeader{
		Type:                 format.DictionaryPage,
		DictionaryPageHeader: thrift.New(format.DictionaryPageHeader{NumValues: int32(len(c.numbers)), Encoding: format.Plain}),
	}); err != nil {
		return about, err
	}
	about.DataPageOffset = p.offset
	err = p.writePage(&about, indices, format.PageHeader{
		Type: format.DataPage,
		DataPageHeader: thrift.New(format.DataPageHeader{
			NumValues: int32(len(c.indices)), Encoding: format.RLEDictionary, DefinitionLevelEncoding: format.RLE, RepetitionLevelEncoding: format.RLE,
		}),
	})
	return about, err
}

func (p *parquetFile) writePage(about *format.ColumnMetaData, content []byte, header format.PageHeader) error {
	compressed := s2.EncodeSnappy(nil, content)
	header.UncompressedPageSize, header.CompressedPageSize = int32(len(content)), int32(len(compressed))
	encoded, err := thrift.Marshal(new(thrift.CompactProtocol), &header)
	p.put(encoded)
	p.put(compressed)
	about.TotalUncompressedSize += int64(len(encoded) + len(content))
	about.TotalCompressedSize += int64(len(encoded) + len(compressed))
	return err
}

func (p *parquetFile) finish() error {
	footer, err := thrift.Marshal(new(thrift.CompactProtocol), &p.footer)
	p.put(append(binary.LittleEndian.AppendUint32(footer, uint32(len(footer))), parquetMagic...))
	return err
}
