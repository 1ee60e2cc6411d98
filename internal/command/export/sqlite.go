package export

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/command/table"
	"github.com/irdl/irdl/internal/safefile"
)

// applicationID is "irdl" in ASCII. It marks a database as an export, which the next one may replace.
const applicationID = 0x6972646c

// database is an export to SQLite. It is written in a hidden folder beside its destination.
type database struct {
	path, staging string
	manifest      *Manifest
	conn          *sqlite3.Conn
	inserts       []*sqlite3.Stmt
}

func openSQLite(path string, manifest *Manifest) (sink, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := checkReplaceable(path); err != nil {
		return nil, err
	}
	d := &database{path: path, manifest: manifest}
	if err := d.create(); err != nil {
		d.discard()
		return nil, safefile.Failure(path, err)
	}
	return d, nil
}

func checkReplaceable(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		return nil
	}
	// SQLite would replay these into the new file.
	for _, suffix := range []string{"-wal", "-journal"} {
		if _, err := os.Stat(path + suffix); err == nil {
			return fmt.Errorf("%s is in use, since %[1]s%s exists; close it first", path, suffix)
		}
	}
	if err == nil && (!info.Mode().IsRegular() || !isExport(path)) {
		return fmt.Errorf("%s is not an earlier export, so it will not be replaced", path)
	}
	return err
}

func isExport(path string) bool {
	conn, err := sqlite3.OpenFlags(path, sqlite3.OPEN_READONLY)
	if err != nil {
		return false
	}
	defer conn.Close() //nolint:errcheck // it was only read
	pragma, _, err := conn.Prepare("PRAGMA application_id")
	if err != nil {
		return false
	}
	defer pragma.Close() //nolint:errcheck // likewise
	return pragma.Step() && pragma.ColumnInt64(0) == applicationID
}

func (d *database) stagedPath() string { return filepath.Join(d.staging, "export.db") }

func (d *database) create() (err error) {
	if d.staging, err = os.MkdirTemp(filepath.Dir(d.path), ".irdl-export-"); err != nil {
		return err
	}
	if d.conn, err = sqlite3.OpenFlags(d.stagedPath(), sqlite3.OPEN_READWRITE|sqlite3.OPEN_CREATE); err != nil {
		return err
	}
	// A database that fails is thrown away whole, so it needs no journal.
	err = d.conn.Exec(fmt.Sprintf(`PRAGMA journal_mode = OFF; PRAGMA application_id = %d; PRAGMA user_version = %d; BEGIN;
		CREATE TABLE irdl_export (format_version INTEGER, irdl_version TEXT, modules INTEGER);
		CREATE TABLE irdl_tables (name TEXT, relation TEXT, doc TEXT)`, applicationID, Version))
	for i := 0; i < len(d.manifest.Tables) && err == nil; i++ {
		err = d.createTable(d.manifest.Tables[i])
	}
	return err
}

func (d *database) createTable(t Table) error {
	columns := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		columns[i] = strings.TrimSpace(sqlite3.QuoteIdentifier(column.Name) + " " + affinity(column))
	}
	name := sqlite3.QuoteIdentifier(t.Name)
	if err := d.conn.Exec(fmt.Sprintf("CREATE TABLE %s (%s); INSERT INTO irdl_tables VALUES (%s, %s, %s)",
		name, strings.Join(columns, ", "), sqlite3.Quote(t.Name), sqlite3.Quote(t.Relation), sqlite3.Quote(sqlText(t.Doc)))); err != nil {
		return err
	}
	insert, _, err := d.conn.Prepare("INSERT INTO " + name + " VALUES (?" + strings.Repeat(", ?", len(columns)-1) + ")")
	d.inserts = append(d.inserts, insert)
	return err
}

// affinity is none for a column that may hold both numbers and text, so that SQLite converts neither.
func affinity(column Column) string {
	switch {
	case column.Type == numberType:
		return "INTEGER"
	case column.Type == floatType:
		return "REAL"
	case column.Type == "/any" || strings.Contains(column.Type, numberType) || strings.Contains(column.Type, floatType):
		return ""
	}
	return "TEXT"
}

// sqlText spells out NUL too, at which SQLite's string functions would stop.
func sqlText(text string) string { return strings.ReplaceAll(table.UTF8(text), "\x00", `\x00`) }

func (d *database) write(index int, b batch) error {
	insert := d.inserts[index]
	text := table.Cached(func(id value.ID) string { return sqlText(b.values.Text(id)) })
	bind := func(parameter int, id value.ID) error {
		switch b.values.Kind(id) {
		case value.Number:
			return insert.BindInt64(parameter, b.values.Bits(id))
		case value.Float:
			if number := b.values.Float64(id); !math.IsNaN(number) { // NaN would become NULL
				return insert.BindFloat(parameter, number)
			}
		}
		return insert.BindText(parameter, text(id))
	}
	err := insert.BindText(1, sqlText(b.module))
	for row := range b.rows {
		for i, id := range row {
			err = cmp.Or(err, bind(i+2, id))
		}
		if err = cmp.Or(err, insert.Exec()); err != nil {
			break
		}
	}
	return safefile.Failure(d.path, err)
}

func (d *database) commit() error {
	err := d.conn.Exec(fmt.Sprintf("INSERT INTO irdl_export VALUES (%d, %s, %d); COMMIT", Version, sqlite3.Quote(d.manifest.Tool), d.manifest.Modules))
	if err = cmp.Or(err, d.close()); err != nil {
		return safefile.Failure(d.path, err)
	}
	if earlier, err := os.Stat(d.path); err == nil {
		if err := os.Chmod(d.stagedPath(), earlier.Mode().Perm()); err != nil {
			return safefile.Failure(d.path, err)
		}
	}
	return safefile.Failure(d.path, os.Rename(d.stagedPath(), d.path))
}

func (d *database) close() (err error) {
	for _, insert := range d.inserts {
		err = cmp.Or(err, insert.Close())
	}
	err, d.inserts, d.conn = cmp.Or(err, d.conn.Close()), nil, nil
	return err
}

func (d *database) discard() {
	_ = d.close() // commit has closed it already, or it is about to go
	if d.staging != "" {
		_ = os.RemoveAll(d.staging)
	}
}
