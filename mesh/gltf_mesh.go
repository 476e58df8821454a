package mesh

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
)

// The modes of a primitive that make triangles. Those before are points and lines.
const (
	gltfTriangles = 4 + iota
	gltfStrip
	gltfFan
)

func (p *gltfPrimitive) mode() int {
	if p.Mode == nil {
		return gltfTriangles
	}
	return *p.Mode
}

// primitiveSize is all zero for a primitive of no triangles.
type primitiveSize struct{ vertices, corners, triangles int }

func (r *gltfReader) sizeOf(p *gltfPrimitive) (size primitiveSize, err error) {
	if p.mode() < 0 || p.mode() > gltfFan {
		return size, fmt.Errorf("a primitive has the unknown mode %d", p.mode())
	}
	if p.mode() < gltfTriangles || p.Attributes.Position == nil {
		return size, nil
	}
	if size.vertices, err = r.count(*p.Attributes.Position); err != nil {
		return size, err
	}
	size.corners, err = r.count(*cmp.Or(p.Indices, p.Attributes.Position))
	if size.triangles = size.corners - 2; p.mode() == gltfTriangles {
		size.triangles = size.corners / 3
	}
	if size.triangles <= 0 {
		return primitiveSize{}, err
	}
	return size, err
}

// sharesVertices says whether the primitives of a node that use p's positions may
// use one copy of them.
func (p *gltfPrimitive) sharesVertices(node *gltfNode) bool {
	return node.Skin == nil && len(p.Targets) == 0
}

// gltfCost is what the nodes will take. Morph targets and joints are work, not memory.
type gltfCost struct{ vertices, triangles, primitives, deformations int64 }

func (r *gltfReader) addCost(total *gltfCost, node *gltfNode) error {
	if node.Mesh == nil {
		return nil
	}
	mesh, meshErr := item("mesh", r.Meshes, *node.Mesh)
	count, countErr := r.countInstances(node)
	if err := cmp.Or(meshErr, countErr); err != nil {
		return err
	}
	instances := int64(max(count, 1))
	if total.primitives += instances * int64(max(len(mesh.Primitives), 1)); total.primitives > maxPieces {
		return overLimit("placed primitives", maxPieces)
	}
	var joints int
	if node.Skin != nil {
		skin, err := item("skin", r.Skins, *node.Skin)
		if err != nil {
			return err
		}
		joints = len(skin.Joints)
	}
	counted := map[int]bool{}
	for i := range mesh.Primitives {
		p := &mesh.Primitives[i]
		size, err := r.sizeOf(p)
		if err != nil {
			return err
		}
		if size.triangles == 0 {
			continue
		}
		if shared := p.sharesVertices(node); !shared || !counted[*p.Attributes.Position] {
			counted[*p.Attributes.Position] = counted[*p.Attributes.Position] || shared
			total.vertices += instances * int64(size.vertices)
		}
		total.triangles += instances * int64(size.triangles)
		if err := r.out.checkRoom(int(min(total.vertices, maxVertices+1)), int(min(total.triangles, maxTriangles+1))); err != nil {
			return err
		}
		if total.deformations += instances * (int64(size.vertices)*int64(len(p.Targets)) + int64(joints)); total.deformations > maxDeformations {
			return overLimit("vertices in morph targets", maxDeformations)
		}
	}
	return nil
}

// addMesh follows addCost, which has checked the node's references and its size.
func (r *gltfReader) addMesh(node *gltfNode, transform mgl64.Mat4) error {
	placed := map[int]int{} // where the vertices of each shared accessor start
	for i := range r.Meshes[*node.Mesh].Primitives {
		p := &r.Meshes[*node.Mesh].Primitives[i]
		size, _ := r.sizeOf(p)
		if size.triangles == 0 {
			continue
		}
		first, found := placed[*p.Attributes.Position]
		if shared := p.sharesVertices(node); !found || !shared {
			first = len(r.out.vertices)
			if shared {
				placed[*p.Attributes.Position] = first
			}
			if err := r.addVertices(node, p, size.vertices, transform); err != nil {
				return err
			}
		}
		if err := cmp.Or(r.useMaterial(p.Material), r.addTriangles(p, size, first, transform.Det() < 0)); err != nil {
			return err
		}
	}
	return nil
}

func (r *gltfReader) useMaterial(index *int) error {
	if index == nil {
		return r.out.useSurface("")
	}
	material, err := item("material", r.Materials, *index)
	if err != nil {
		return err
	}
	return r.out.useSurface(material.Name)
}

func (r *gltfReader) addVertices(node *gltfNode, p *gltfPrimitive, count int, transform mgl64.Mat4) error {
	positions, err := r.values(*p.Attributes.Position, "VEC3", count)
	if err != nil {
		return err
	}
	if err := r.morph(node, p, positions); err != nil {
		return err
	}
	transformOf := func(int) mgl64.Mat4 { return transform }
	if node.Skin != nil && p.Attributes.Joints != nil && p.Attributes.Weights != nil {
		if transformOf, err = r.skin(&r.Skins[*node.Skin], p, count); err != nil {
			return err
		}
	}
	for i := range count {
		point := transformOf(i).Mul4x1(mgl64.Vec3(positions[3*i:]).Vec4(1)).Vec3()
		if !finite(point.LenSqr()) {
			return fmt.Errorf("vertex %d of accessor %d is not finite", i, *p.Attributes.Position)
		}
		r.out.vertices = append(r.out.vertices, point)
	}
	return nil
}

func (r *gltfReader) addTriangles(p *gltfPrimitive, size primitiveSize, first int, mirrored bool) (err error) {
	var indices []float64
	if p.Indices != nil {
		if indices, err = r.values(*p.Indices, "SCALAR", size.corners); err != nil {
			return err
		}
	}
	for i := range size.triangles {
		corners := [3]int{3 * i, 3*i + 1, 3*i + 2}
		switch p.mode() {
		case gltfStrip:
			corners = [3]int{i, i + 1 + i%2, i + 2 - i%2}
		case gltfFan:
			corners = [3]int{i + 1, i + 2, 0}
		}
		var triangle [3]uint32
		for k, corner := range corners {
			if indices != nil {
				if !isIndex(indices[corner], size.vertices) {
					return fmt.Errorf("accessor %d uses vertex %g of %d", *p.Indices, indices[corner], size.vertices)
				}
				corner = int(indices[corner])
			}
			triangle[k] = uint32(first + corner)
		}
		if mirrored {
			triangle[1], triangle[2] = triangle[2], triangle[1]
		}
		r.out.addTriangle(triangle)
	}
	return nil
}
