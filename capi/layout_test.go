//go:build cgo

package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/internal/build"
	"github.com/hoverkit/hoverkit/physics"
)

// numbers lists the offset and the name of each float64 in a type. Vectors, matrices
// and a quaternion's vector part count as one, since C names their elements and Go does not.
func numbers(t reflect.Type, name string, offset uintptr) (found []string) {
	switch {
	case t.Kind() == reflect.Float64, t.Kind() == reflect.Array, t == reflect.TypeFor[vec3]():
		return []string{fmt.Sprintf("%s: %d bytes at %d", strings.ToLower(strings.ReplaceAll(name, "_", "")), t.Size(), offset)}
	case t == reflect.TypeFor[quat]():
		return numbers(reflect.TypeFor[mgl64.Quat](), name, offset)
	}
	for i := range t.NumField() {
		found = append(found, numbers(t.Field(i).Type, t.Field(i).Name, offset+t.Field(i).Offset)...)
	}
	return found
}

func sameLayout[InC, InGo any](t *testing.T) {
	t.Helper()
	assert.Equal(t, numbers(reflect.TypeFor[InGo](), "", 0), numbers(reflect.TypeFor[InC](), "", 0))
}

func TestValuesHaveGosLayout(t *testing.T) {
	assert.Equal(t, mgl64.Vec3{1, 2, 3}, goVec(vec3{x: 1, y: 2, z: 3}))
	assert.Equal(t, mgl64.Quat{W: 1, V: mgl64.Vec3{2, 3, 4}}, *cast[mgl64.Quat](&quat{w: 1, x: 2, y: 3, z: 4}))
	sameLayout[pose, physics.Pose](t)
	sameLayout[state, physics.State](t)
	sameLayout[ray, physics.Ray](t)
	sameLayout[chassis, hoverdrive.Chassis](t)
}

// header is what a hoverkit.h declares.
type header struct {
	structs   map[string][]string // their fields, in order
	constants map[string]string
	functions []string // prototypes
}

func readHeader(t *testing.T, folder string) header {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(folder, "hoverkit.h"))
	require.NoError(t, err)
	text := regexp.MustCompile(`(?s)/\*.*?\*/`).ReplaceAllString(string(data), "")
	h := header{structs: map[string][]string{}, constants: map[string]string{}}
	for _, found := range regexp.MustCompile(`typedef struct (\w+) \{([^}]*)\}`).FindAllStringSubmatch(text, -1) {
		for _, field := range regexp.MustCompile(`(\w+)(\[\d+\])?[,;]`).FindAllStringSubmatch(found[2], -1) {
			h.structs[found[1]] = append(h.structs[found[1]], field[1])
		}
	}
	for _, found := range regexp.MustCompile(`(HOVERKIT_\w+) =? ?(\d+)`).FindAllStringSubmatch(text, -1) {
		h.constants[found[1]] = found[2]
	}
	h.functions = regexp.MustCompile(`(?m)^(hoverkit_status|const char\*) hoverkit_\w+\([^;]*;`).FindAllString(text, -1)
	require.NotEmpty(t, h.structs)
	require.NotEmpty(t, h.functions)
	return h
}

// compile runs the C compiler on a source that includes the header in a folder.
func compile(t *testing.T, folder, source string, flags ...string) {
	t.Helper()
	compiler, err := exec.Command("go", "env", "CC").Output()
	require.NoError(t, err)
	words := append(strings.Fields(string(compiler)), flags...)
	command := exec.Command(words[0], append(words[1:], "-std=c99", "-Werror", "-I", folder, "-x", "c", "-")...)
	command.Stdin = strings.NewReader("#include <stdio.h>\n#include <hoverkit.h>\n" + source)
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s", output)
}

// evaluate has the C compiler work out expressions.
func evaluate(t *testing.T, folder string, expressions []string) string {
	t.Helper()
	source := "int main(void) {\n"
	for _, expression := range expressions {
		source += fmt.Sprintf("printf(\"%%s = %%d\\n\", %q, (int)(%[1]s));\n", expression)
	}
	program := filepath.Join(t.TempDir(), "layout.exe")
	compile(t, folder, source+"}\n", "-o", program)
	output, err := exec.Command(program).Output()
	require.NoError(t, err)
	return string(output)
}

func TestReleasedDeclarationsStillHold(t *testing.T) {
	releases, err := filepath.Glob("../testdata/compat/c-*")
	require.NoError(t, err)
	require.NotEmpty(t, releases)
	functions := strings.Join(readHeader(t, ".").functions, "\n")
	for _, release := range releases {
		old := readHeader(t, release)
		facts := slices.DeleteFunc(slices.Collect(maps.Keys(old.constants)), func(name string) bool {
			return name == "HOVERKIT_VERSION_MINOR" || name == "HOVERKIT_VERSION_PATCH"
		})
		for name, fields := range old.structs {
			for _, field := range fields {
				facts = append(facts, fmt.Sprintf("offsetof(%s, %s)", name, field), fmt.Sprintf("sizeof(((%s*)0)->%s)", name, field))
			}
			if fields[0] != "size" {
				facts = append(facts, fmt.Sprintf("sizeof(%s)", name))
			}
		}
		assert.Equal(t, evaluate(t, release, facts), evaluate(t, ".", facts), release)
		compile(t, ".", strings.Join(old.functions, "\n"), "-fsyntax-only") // a changed prototype conflicts
		for _, function := range old.functions {
			name, _, _ := strings.Cut(function, "(")
			assert.Contains(t, functions, name+"(")
		}
	}
}

// A field added in the padding at a struct's end would not change its size, so an old
// program's rubbish there would be read as that field.
func TestStructsThatGrowEndWithoutPadding(t *testing.T) {
	var paddings []string
	for name, fields := range readHeader(t, ".").structs {
		if fields[0] == "size" {
			paddings = append(paddings, fmt.Sprintf("sizeof(%s) - offsetof(%[1]s, %s) - sizeof(((%[1]s*)0)->%[2]s)", name, fields[len(fields)-1]))
		}
	}
	require.NotEmpty(t, paddings)
	for line := range strings.Lines(evaluate(t, ".", paddings)) {
		assert.Regexp(t, ` = 0\s*$`, line)
	}
}

func TestConstantsAreGos(t *testing.T) {
	want := map[string]any{
		"MOTION_STATIC": physics.MotionStatic, "MOTION_KINEMATIC": physics.MotionKinematic, "MOTION_DYNAMIC": physics.MotionDynamic,
		"JOINT_FIXED": physics.JointFixed, "JOINT_BALL": physics.JointBall, "JOINT_HINGE": physics.JointHinge,
		"JOINT_SLIDER": physics.JointSlider, "JOINT_DISTANCE": physics.JointDistance,
		"MODE_HOVER": hoverdrive.ModeHover, "MODE_FLIGHT": hoverdrive.ModeFlight, "MODE_OFF": hoverdrive.ModeOff,
		"SETTING_NUMBER": hoverdrive.SettingNumber, "SETTING_COUNT": hoverdrive.SettingCount, "SETTING_FLAG": hoverdrive.SettingFlag,
		"SETTING_CHOICE": hoverdrive.SettingChoice, "SETTING_POINTS": hoverdrive.SettingPoints,
		"SETTING_SURFACES": hoverdrive.SettingSurfaces, "SETTING_LEGS": hoverdrive.SettingLegs,
		"DEBUG_OFF": hoverdrive.DebugOff, "DEBUG_RAYS": hoverdrive.DebugRays, "DEBUG_FORCES": hoverdrive.DebugForces,
		"DEBUG_RAY_HIT": hoverdrive.DebugRayHit, "DEBUG_RAY_MISS": hoverdrive.DebugRayMiss, "DEBUG_NORMAL": hoverdrive.DebugNormal,
		"DEBUG_FORCE": hoverdrive.DebugForce, "DEBUG_CONTACT": hoverdrive.DebugContact, "DEBUG_LABEL": hoverdrive.DebugLabel,
	}
	for _, kind := range hoverdrive.EventKinds() {
		want["EVENT_"+strings.ToUpper(kind.String())] = kind
	}
	constants := readHeader(t, ".").constants
	for name, value := range want {
		assert.Equal(t, fmt.Sprintf("%d", value), constants["HOVERKIT_"+name], name)
	}
	assert.Equal(t, build.Version, constants["HOVERKIT_VERSION_MAJOR"]+"."+constants["HOVERKIT_VERSION_MINOR"]+"."+constants["HOVERKIT_VERSION_PATCH"])
}
