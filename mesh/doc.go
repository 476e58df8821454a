// Package mesh reads models, heightmaps and tracks, and makes physics shapes of
// them.
//
//	Model      .obj .stl .gltf .glb      a mesh, a hull or several, nodes, polylines
//	Heightmap  .png .tif .tiff .r16      a heightfield
//	Track      .csv .tsv .txt            a centre line, and a road with walls
//
// Each has a Read function that takes an [io/fs.FS] and a Load function that takes
// a path on disk. Nothing is ever fetched from a network. What they return is
// immutable, so goroutines may share it. Errors name the file and, in text, the
// line. docs/assets.md gives the formats and limits in full.
package mesh
