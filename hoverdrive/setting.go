package hoverdrive

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// SettingKind says what a setting holds.
type SettingKind uint8

// The kinds of setting. The first four are scalars, which [Settings.Get] and
// [Settings.Set] reach. The rest are set through their fields.
const (
	SettingNumber   SettingKind = iota
	SettingCount                // a whole number
	SettingFlag                 // 0 or 1
	SettingChoice               // an index into Choices
	SettingPoints               // Settings.Points
	SettingSurfaces             // Settings.Surfaces
	SettingLegs                 // Settings.Gear.Legs and AutoLegs
)

// Declaration declares one field of Settings, for parsers, schemas and tuning panels.
type Declaration struct {
	Key  string // its path in a scene's drive block, such as "flight.brake"
	Kind SettingKind
	// Default, Min and Max are as Get and Set take them, so angles are radians.
	Default, Min, Max float64
	Unit              string // in a scene, so of ToScene's result; empty for a ratio
	Choices           []string
	Doc               string

	field []int // its index path in Settings
}

const (
	degrees        = "degrees"
	degreesASecond = "degrees/s"
)

// Declarations lists every setting, in the order of the manual. The caller owns
// the result.
func Declarations() []Declaration {
	list := slices.Clone(declarations)
	for i := range list {
		list[i].Choices = slices.Clone(list[i].Choices)
	}
	return list
}

// Scalar reports whether Get and Set reach the setting.
func (d Declaration) Scalar() bool { return d.Kind <= SettingChoice }

// FromScene converts a value in Unit to what Set takes.
func (d Declaration) FromScene(value float64) float64 {
	if strings.HasPrefix(d.Unit, degrees) {
		return value / 180 * math.Pi
	}
	return value
}

// ToScene is the inverse of FromScene. It rounds an angle to 14 digits, so that 60
// degrees comes back as 60.
func (d Declaration) ToScene(value float64) float64 {
	if strings.HasPrefix(d.Unit, degrees) {
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value/math.Pi*180, 'g', 14, 64), 64)
	}
	return value
}

// Get reads a scalar setting by its key.
func (s *Settings) Get(key string) (float64, error) {
	d, err := findScalar(key)
	if err != nil {
		return 0, err
	}
	return d.get(s), nil
}

// Set changes a scalar setting by its key, or returns a *SettingError and changes
// nothing. Rules that span several settings are left to Validate.
func (s *Settings) Set(key string, value float64) error {
	d, err := findScalar(key)
	if err != nil {
		return err
	}
	if err := d.check(value); err != nil {
		return err
	}
	d.set(s, value)
	return nil
}

func findScalar(key string) (*Declaration, error) {
	index := slices.IndexFunc(declarations, func(d Declaration) bool { return d.Key == key })
	switch {
	case index < 0:
		return nil, &SettingError{key, "is not a setting"}
	case !declarations[index].Scalar():
		return nil, &SettingError{key, "is a list, not a single value"}
	}
	return &declarations[index], nil
}

func (d *Declaration) get(s *Settings) float64 {
	field := reflect.ValueOf(s).Elem().FieldByIndex(d.field)
	switch d.Kind {
	case SettingNumber:
		return field.Float()
	case SettingCount:
		return float64(field.Int())
	case SettingFlag:
		return oneIf(field.Bool())
	case SettingChoice:
		return float64(field.Uint())
	default:
		return 0
	}
}

func (d *Declaration) set(s *Settings, value float64) {
	field := reflect.ValueOf(s).Elem().FieldByIndex(d.field)
	switch d.Kind {
	case SettingNumber:
		field.SetFloat(value)
	case SettingCount:
		field.SetInt(int64(value))
	case SettingFlag:
		field.SetBool(value != 0)
	case SettingChoice:
		field.SetUint(uint64(value))
	default:
	}
}

func (d *Declaration) check(value float64) error {
	whole := d.Kind != SettingNumber
	if value >= d.Min && value <= d.Max && (!whole || value == math.Trunc(value)) {
		return nil
	}
	rule := strings.TrimSpace(fmt.Sprintf("from %g to %g %s", d.ToScene(d.Min), d.ToScene(d.Max), d.Unit))
	if whole {
		rule = "a whole number " + rule
	}
	return &SettingError{d.Key, fmt.Sprintf("is %g; it must be %s", d.ToScene(value), rule)}
}

func oneIf(set bool) float64 {
	if set {
		return 1
	}
	return 0
}

// declare binds a key to the field of Settings that has the same words.
func declare(key string, kind SettingKind, doc string) Declaration {
	d, owner := Declaration{Key: key, Kind: kind, Doc: doc}, reflect.TypeFor[Settings]()
	for part := range strings.SplitSeq(strings.ReplaceAll(key, "_", ""), ".") {
		field, _ := owner.FieldByNameFunc(func(name string) bool { return strings.EqualFold(name, part) })
		d.field, owner = append(d.field, field.Index[0]), field.Type
	}
	return d
}

func number(key string, standard, low, high float64, unit, doc string) Declaration {
	d := declare(key, SettingNumber, doc)
	d.Unit = unit
	d.Default, d.Min, d.Max = d.FromScene(standard), d.FromScene(low), d.FromScene(high)
	return d
}

func count(key string, standard, low, high float64, doc string) Declaration {
	d := declare(key, SettingCount, doc)
	d.Default, d.Min, d.Max = standard, low, high
	return d
}

func flag(key string, standard bool, doc string) Declaration {
	d := declare(key, SettingFlag, doc)
	d.Default, d.Max = oneIf(standard), 1
	return d
}

// choice defaults to the first of its choices.
func choice(key string, choices []string, doc string) Declaration {
	d := declare(key, SettingChoice, doc)
	d.Choices, d.Max = choices, float64(len(choices)-1)
	return d
}
