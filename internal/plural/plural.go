// Package plural words a count for messages.
package plural

import "fmt"

// Of is the count and a regular noun, such as "1 substep" or "2 substeps".
func Of[N int | int64](count N, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}
