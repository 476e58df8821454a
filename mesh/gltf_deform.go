package mesh

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
)

// A mesh is taken as a viewer shows it before any animation plays.

// morph adds the morph targets at their default weights.
func (r *gltfReader) morph(node *gltfNode, p *gltfPrimitive, positions []float64) error {
	weights := node.Weights
	if weights == nil {
		weights = r.Meshes[*node.Mesh].Weights
	}
	for i, weight := range weights[:min(len(weights), len(p.Targets))] {
		if weight == 0 || p.Targets[i].Position == nil {
			continue
		}
		moves, err := r.values(*p.Targets[i].Position, "VEC3", len(positions)/3)
		if err != nil {
			return err
		}
		for k, move := range moves {
			positions[k] += weight * move
		}
	}
	return nil
}

// skin gives each vertex's transform from its first four joints. The transform of
// a skinned mesh's own node counts for nothing.
func (r *gltfReader) skin(skin *gltfSkin, p *gltfPrimitive, count int) (func(vertex int) mgl64.Mat4, error) {
	bones, err := r.bones(skin)
	if err != nil {
		return nil, err
	}
	joints, err := r.values(*p.Attributes.Joints, "VEC4", count)
	if err != nil {
		return nil, err
	}
	weights, err := r.values(*p.Attributes.Weights, "VEC4", count)
	if err != nil {
		return nil, err
	}
	for i, joint := range joints {
		if weights[i] != 0 && !isIndex(joint, len(bones)) {
			return nil, fmt.Errorf("accessor %d uses joint %g of %d", *p.Attributes.Joints, joint, len(bones))
		}
	}
	return func(vertex int) (blend mgl64.Mat4) {
		var total float64
		for i := 4 * vertex; i < 4*vertex+4; i++ {
			if weights[i] != 0 {
				blend, total = blend.Add(bones[int(joints[i])].Mul(weights[i])), total+weights[i]
			}
		}
		if total == 0 {
			return mgl64.Ident4()
		}
		return blend.Mul(1 / total)
	}, nil
}

func (r *gltfReader) bones(skin *gltfSkin) (bones []mgl64.Mat4, err error) {
	var unbind []float64
	if skin.InverseBindMatrices != nil {
		if unbind, err = r.values(*skin.InverseBindMatrices, "MAT4", len(skin.Joints)); err != nil {
			return nil, err
		}
	}
	for i, joint := range skin.Joints {
		bone, inScene := r.transforms[joint]
		if !inScene {
			return nil, fmt.Errorf("its skin's joint, node %d, is not in the scene", joint)
		}
		if unbind != nil {
			bone = bone.Mul4(mgl64.Mat4(unbind[16*i:]))
		}
		bones = append(bones, bone)
	}
	return bones, nil
}
