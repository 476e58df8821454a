package mesh

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"
)

// quantity is what a column holds. Without a header they come in this order.
type quantity int

const (
	columnX quantity = iota
	columnY
	columnRight
	columnLeft
	columnHeight
	columnBank
	quantities
	columnUnused  // known, and of no use here
	columnUnknown // not known
)

var quantityNames = [quantities]string{"x", "y", "width to the right", "width to the left", "height", "banking"}

// A header's name is the first of these that is among its words.
var columnWords = []struct {
	quantity quantity
	words    string
}{
	{columnRight, "right r"}, {columnLeft, "left l"},
	{columnBank, "bank banking roll camber"},
	{columnHeight, "z h height elevation altitude alt elev"},
	{columnX, "x easting"}, {columnY, "y northing"},
	{columnUnused, "i n no nr id index point row unnamed s distance station"},
}

// units give metres or radians.
var units = map[string]float64{
	"km": 1000, "cm": 0.01, "mm": 0.001, "ft": 0.3048, "feet": 0.3048, "rad": 1, "radians": 1,
}

// column places a quantity in the table.
type column struct {
	quantity quantity
	index    int
	unit     float64
}

func readTrackPoints(file io.Reader) ([]TrackPoint, error) {
	sheet, err := readTable(file)
	if err != nil {
		return nil, err
	}
	columns, err := findColumns(sheet)
	if err != nil {
		return nil, err
	}
	withPoints, pointErr := parseRows(sheet.rows, columns, decimalPoint)
	withCommas, commaErr := parseRows(sheet.rows, columns, decimalComma)
	switch {
	case pointErr == nil && commaErr == nil:
		for _, r := range sheet.rows {
			for _, c := range columns {
				if cell := r.cell(c.index); strings.Contains(cell, ",") {
					return nil, r.errorf("the comma in %q may mark decimals or thousands; write numbers as 1234.5", cell)
				}
			}
		}
		return withPoints, nil
	case pointErr == nil || commaErr != nil && len(withPoints) >= len(withCommas):
		return withPoints, pointErr
	default:
		return withCommas, commaErr
	}
}

// parseRows returns the points that came before any error.
func parseRows(rows []row, columns []column, style notation) ([]TrackPoint, error) {
	points := make([]TrackPoint, 0, len(rows))
	for _, r := range rows {
		var values [quantities]float64
		for _, c := range columns {
			cell := r.cell(c.index)
			if cell == "" {
				return points, r.errorf("the %s (column %d) is missing", quantityNames[c.quantity], c.index+1)
			}
			// No road is a thousand metres wide, which settles what "7,520" means.
			value, ok := style.parse(cell, c.quantity <= columnY || c.quantity == columnHeight || c.unit < 0.1)
			if !ok {
				fault := "is not a plain, finite number"
				if isNumber(cell) {
					fault = "has another decimal mark than the numbers before it"
				}
				return points, r.errorf("the %s (column %d) is %.40q, which %s", quantityNames[c.quantity], c.index+1, cell, fault)
			}
			values[c.quantity] = value * c.unit
		}
		point := TrackPoint{
			Position: mgl64.Vec3{values[columnX], values[columnHeight], 0 - values[columnY]},
			Right:    values[columnRight], Left: values[columnLeft], Bank: values[columnBank],
		}
		if err := point.check(); err != nil {
			return points, atLine(r.line, err)
		}
		points = append(points, point)
	}
	return points, nil
}

// findColumns goes by the nearest header that names x and y, or else by order.
func findColumns(sheet *table) ([]column, error) {
	for _, header := range slices.Backward(sheet.above) {
		var columns []column
		for index, name := range header {
			columns = append(columns, nameColumn(name, index))
		}
		if has(columns, columnX) && has(columns, columnY) {
			return checkHeader(sheet, header, columns)
		}
	}
	return columnsInOrder(sheet)
}

func has(columns []column, wanted quantity) bool {
	return slices.ContainsFunc(columns, func(c column) bool { return c.quantity == wanted })
}

func nameColumn(name string, index int) column {
	words := strings.FieldsFunc(strings.ToLower(splitCamelCase(name)), func(r rune) bool { return !unicode.IsLetter(r) })
	found := column{quantity: columnUnknown, index: index}
	if len(words) == 0 {
		found.quantity = columnUnused
	}
	for _, known := range slices.Backward(columnWords) {
		if slices.ContainsFunc(strings.Fields(known.words), func(word string) bool { return slices.Contains(words, word) }) {
			found.quantity = known.quantity
		}
	}
	found.unit = found.quantity.defaultUnit()
	for _, word := range words {
		if unit, ok := units[word]; ok {
			found.unit = unit
		}
	}
	return found
}

func splitCamelCase(name string) string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return spaced.String()
}

func (q quantity) defaultUnit() float64 {
	if q == columnBank {
		return math.Pi / 180
	}
	return 1
}

// checkHeader skips columns of notes, but not numbers that may have been meant
// for the road.
func checkHeader(sheet *table, header []string, columns []column) (used []column, err error) {
	const names = "name the columns x, y, right, left, height and banking"
	for _, c := range columns {
		switch {
		case c.quantity == columnUnknown && isNumber(sheet.rows[0].cell(c.index)):
			return nil, fmt.Errorf("column %d is headed %.40q, which is not known; %s, and remove others", c.index+1, header[c.index], names)
		case c.quantity > quantities:
		case has(used, c.quantity):
			return nil, fmt.Errorf("column %d (%.40q) gives the %s again; %s", c.index+1, header[c.index], quantityNames[c.quantity], names)
		default:
			used = append(used, c)
		}
	}
	if has(used, columnRight) != has(used, columnLeft) {
		return nil, fmt.Errorf("the header gives the width to one side only; %s", names)
	}
	for _, r := range sheet.rows {
		if len(r.cells) > len(header) && countNumbers(r.cells[len(header):]) > 0 {
			return nil, r.errorf("it has %d columns, but the header has %d%s", len(r.cells), len(header), commaHint(sheet))
		}
	}
	return used, nil
}

func columnsInOrder(sheet *table) ([]column, error) {
	margin, end := len(sheet.rows[0].cells), len(sheet.rows[0].cells) // empty columns may come first
	for _, r := range sheet.rows {
		if len(r.cells) != end {
			return nil, r.errorf("it has %d columns, but line %d has %d%s", len(r.cells), sheet.rows[0].line, end, commaHint(sheet))
		}
		margin = min(margin, slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" }))
	}
	if count := end - margin; count == 3 || count > int(quantities) {
		return nil, sheet.rows[0].errorf("it has %d columns; a track has x, y, width to the right, width to the left, "+
			"and optionally height and banking%s", count, commaHint(sheet))
	}
	var columns []column
	for q := range quantity(end - margin) {
		columns = append(columns, column{q, margin + int(q), q.defaultUnit()})
	}
	return columns, nil
}

func commaHint(sheet *table) string {
	if sheet.separator != ',' {
		return ""
	}
	return " (numbers with decimal commas need semicolons or tabs between them)"
}
