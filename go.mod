module github.com/hoverkit/hoverkit

go 1.25.0

require (
	github.com/go-gl/mathgl v1.2.0 // indirect
	github.com/stretchr/testify v1.12.1 // indirect
	pgregory.net/rapid v1.3.0 // indirect
)
