package viewer

import (
	"bytes"
	"crypto/rand"
	"crypto/sha512"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strings"
)

var (
	//go:embed page
	pageFiles embed.FS
	// threeFiles always has the pin, and the library too if make has put it there.
	//go:embed three
	threeFiles embed.FS
	//go:embed three/pin.json
	pinJSON []byte
	//go:embed index.html
	indexHTML string
)

// pin names the one release of three.js that the page runs, wherever it comes from.
type pin struct {
	Version   string            `json:"version"`
	Integrity map[string]string `json:"integrity"` // by file name
}

func (p pin) cdn() string { return "https://cdn.jsdelivr.net/npm/three@" + p.Version + "/build/" }

// matches is false for a copy that is missing, or left from another version.
func (p pin) matches(files fs.FS) bool {
	for name, want := range p.Integrity {
		data, err := fs.ReadFile(files, "three/"+name)
		sum := sha512.Sum384(data)
		if err != nil || "sha384-"+base64.StdEncoding.EncodeToString(sum[:]) != want {
			return false
		}
	}
	return true
}

// page is the front page, filled in for one server.
type page struct {
	index  []byte
	policy string
	three  fs.FS
}

func newPage(token string, three fs.FS, threeURL string) (*page, error) {
	var pinned pin
	if err := json.Unmarshal(pinJSON, &pinned); err != nil {
		return nil, err
	}
	if threeURL == "" && !pinned.matches(three) {
		threeURL = pinned.cdn()
	}
	nonce := rand.Text()
	folder, scripts := "/"+token+"/three/", "'self' 'nonce-"+nonce+"'"
	if threeURL != "" {
		folder = strings.TrimSuffix(threeURL, "/") + "/"
		parsed, err := url.Parse(folder)
		if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" || strings.ContainsAny(folder, " ;,'?#") {
			return nil, fmt.Errorf("%q is not the http or https URL of a folder, such as %s", threeURL, pinned.cdn())
		}
		scripts += " " + folder
	}
	integrity := map[string]string{}
	for name, hash := range pinned.Integrity {
		integrity[folder+name] = hash
	}
	importMap, err := json.Marshal(map[string]any{
		"imports": map[string]string{"three": folder + "three.module.js"}, "integrity": integrity,
	})
	if err != nil {
		return nil, err
	}
	var index bytes.Buffer
	err = template.Must(template.New("index").Parse(indexHTML)).Execute(&index, map[string]any{
		"Token": token, "Nonce": nonce, "Three": folder, "Version": pinned.Version, "Integrity": integrity,
		"ImportMap": template.HTML(`<script type="importmap" nonce="` + nonce + `">` + string(importMap) + `</script>`),
	})
	policy := "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'; script-src " + scripts
	return &page{index.Bytes(), policy, three}, err
}

func (p *page) serveIndex(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", p.policy)
	_, _ = w.Write(p.index)
}

// contentTypes is our own because Windows' registry can call a script plain text.
var contentTypes = map[string]string{".js": "text/javascript", ".css": "text/css"}

// serveFrom serves the scripts and styles of one embedded folder. Nothing is ever
// served from the disk: a scene's assets reach the page as triangles.
func serveFrom(files fs.FS, folder string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		name := r.PathValue("file")
		contentType := contentTypes[path.Ext(name)]
		data, err := fs.ReadFile(files, folder+"/"+name)
		if err != nil || contentType == "" {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", contentType+"; charset=utf-8")
		_, _ = w.Write(data)
	}
}
