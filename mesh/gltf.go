package mesh

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/physics"
)

type gltfReader struct {
	*gltfDocument
	out           *builder
	file          source
	chunk         []byte
	buffers       map[int][]byte
	externalBytes int64
	order         []int              // the scene's nodes, parents first
	transforms    map[int]mgl64.Mat4 // from each of those to the model
}

func readGLTF(file source, b *builder) error {
	data, err := file.bytes()
	if err != nil {
		return err
	}
	r := gltfReader{out: b, file: file, buffers: map[int][]byte{}, transforms: map[int]mgl64.Mat4{}}
	if r.gltfDocument, r.chunk, err = parseGLTF(data); err != nil {
		return err
	}
	roots, err := r.roots()
	if err != nil {
		return err
	}
	if err := r.walk(roots, mgl64.Ident4(), 1); err != nil {
		return err
	}
	// A small file can place a mesh many times, so count before reading any.
	var needed gltfCost
	if err := r.eachNode(func(node *gltfNode, _ mgl64.Mat4) error { return r.addCost(&needed, node) }); err != nil {
		return err
	}
	b.vertices, b.triangles = make([]mgl64.Vec3, 0, needed.vertices), make([][3]uint32, 0, needed.triangles)
	return r.eachNode(r.addNode)
}

// roots are those of the default scene, or in a file without scenes all there are.
func (r *gltfReader) roots() ([]int, error) {
	if len(r.Scenes) > 0 {
		scene, err := item("scene", r.Scenes, r.Scene)
		if err != nil {
			return nil, err
		}
		return scene.Nodes, nil
	}
	isChild := map[int]bool{}
	for _, node := range r.Nodes {
		for _, child := range node.Children {
			isChild[child] = true
		}
	}
	var roots []int
	for i := range r.Nodes {
		if !isChild[i] {
			roots = append(roots, i)
		}
	}
	return roots, nil
}

func (r *gltfReader) walk(nodes []int, parent mgl64.Mat4, depth int) error {
	for _, index := range nodes {
		node, err := item("node", r.Nodes, index)
		if err != nil {
			return err
		}
		if _, seen := r.transforms[index]; seen {
			return fmt.Errorf("node %d has two parents, or is its own ancestor", index)
		}
		if depth > maxNesting {
			return overLimit("nested nodes", maxNesting)
		}
		transform := parent.Mul4(node.transform())
		r.order, r.transforms[index] = append(r.order, index), transform
		if err := r.walk(node.Children, transform, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (r *gltfReader) eachNode(visit func(node *gltfNode, transform mgl64.Mat4) error) error {
	for _, index := range r.order {
		if err := visit(&r.Nodes[index], r.transforms[index]); err != nil {
			return fmt.Errorf("node %d (%.60q): %w", index, r.Nodes[index].Name, err)
		}
	}
	return nil
}

func (n *gltfNode) transform() mgl64.Mat4 {
	if n.Matrix != nil {
		return *n.Matrix
	}
	move, size := cmp.Or(n.Translation, &[3]float64{}), cmp.Or(n.Scale, &[3]float64{1, 1, 1})
	q := cmp.Or(n.Rotation, &[4]float64{3: 1})
	rotation := mgl64.Quat{W: q[3], V: mgl64.Vec3(q[:3])}.Normalize()
	return mgl64.Translate3D(move[0], move[1], move[2]).Mul4(rotation.Mat4()).Mul4(mgl64.Scale3D(size[0], size[1], size[2]))
}

// poseOf drops scale and shear. It keeps a mirrored node's forward and up.
func poseOf(transform mgl64.Mat4) physics.Pose {
	pose := physics.Pose{Position: transform.Col(3).Vec3(), Rotation: mgl64.QuatIdent()}
	back := transform.Col(2).Vec3().Normalize()
	right := transform.Col(1).Vec3().Cross(back).Normalize()
	if finite(right.LenSqr()) && right.LenSqr() > 0.5 { // not so for a node scaled to nothing
		pose.Rotation = mgl64.Mat4ToQuat(mgl64.Mat3FromCols(right, back.Cross(right), back).Mat4()).Normalize()
	}
	return pose
}

func (r *gltfReader) addNode(node *gltfNode, transform mgl64.Mat4) error {
	if node.Name != "" {
		r.out.nodes = append(r.out.nodes, Node{node.Name, poseOf(transform)})
	}
	if node.Mesh == nil {
		return nil
	}
	instances, err := r.instances(node)
	if err != nil {
		return err
	}
	for _, instance := range instances {
		if err := cmp.Or(r.out.startPiece(node.Name), r.addMesh(node, transform.Mul4(instance))); err != nil {
			return err
		}
	}
	return nil
}

// countInstances is 1 for a node without EXT_mesh_gpu_instancing.
func (r *gltfReader) countInstances(node *gltfNode) (int, error) {
	if node.Extensions.Instancing == nil {
		return 1, nil
	}
	attributes := node.Extensions.Instancing.Attributes
	first := cmp.Or(attributes.Translation, attributes.Rotation, attributes.Scale)
	if first == nil {
		return 0, errors.New("its instances have no TRANSLATION, ROTATION or SCALE")
	}
	return r.count(*first)
}

// instances places each copy of the node's mesh in the node.
func (r *gltfReader) instances(node *gltfNode) ([]mgl64.Mat4, error) {
	if node.Extensions.Instancing == nil {
		return []mgl64.Mat4{mgl64.Ident4()}, nil
	}
	count, err := r.countInstances(node)
	read := func(accessor *int, elementType string) (values []float64) {
		if accessor != nil && err == nil {
			values, err = r.values(*accessor, elementType, count)
		}
		return values
	}
	attributes := node.Extensions.Instancing.Attributes
	moves, turns, sizes := read(attributes.Translation, "VEC3"), read(attributes.Rotation, "VEC4"), read(attributes.Scale, "VEC3")
	if err != nil {
		return nil, err
	}
	transforms := make([]mgl64.Mat4, count)
	for i := range transforms {
		var instance gltfNode
		if moves != nil {
			instance.Translation = (*[3]float64)(moves[3*i:])
		}
		if turns != nil {
			instance.Rotation = (*[4]float64)(turns[4*i:])
		}
		if sizes != nil {
			instance.Scale = (*[3]float64)(sizes[3*i:])
		}
		transforms[i] = instance.transform()
	}
	return transforms, nil
}
