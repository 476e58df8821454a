package scenes_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"github.com/hoverkit/hoverkit/scenes"
)

func TestSchemaAcceptsEverySceneAndRefusesSlips(t *testing.T) {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(scenes.Schema()))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("scene.json", document))
	schema, err := compiler.Compile("scene.json")
	require.NoError(t, err)
	validate := func(text []byte) error {
		var value any
		require.NoError(t, yaml.Unmarshal(text, &value))
		return schema.Validate(value)
	}

	files, err := scenes.Find(acceptance, formatScenes, "catalogue")
	require.NoError(t, err)
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		assert.NoError(t, validate(text), file)
	}
	for _, text := range []string{
		"duraton: 1", "gravity: [0, 1]", "crafts: [{mass: 1}]", oneBody("mass: 0"), oneShape("spere: 1"),
		oneCraft("drive: {flight: {brak: 1}}"), oneCraft("drive: {max_slope: 181}"), oneCraft("preset: bus"), oneCheck("event: crash"),
	} {
		assert.Error(t, validate([]byte(text)), text)
	}
}
