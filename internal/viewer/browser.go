package viewer

import (
	"errors"
	"os"
	"os/exec"
	"runtime"
)

// OpenBrowser opens a URL in the program that $BROWSER names, or else in the
// desktop's default. It does not wait for it.
func OpenBrowser(url string) error {
	var command *exec.Cmd
	switch browser := os.Getenv("BROWSER"); {
	case browser != "":
		command = exec.Command(browser, url)
	case runtime.GOOS == "darwin":
		command = exec.Command("open", url)
	case runtime.GOOS == "windows":
		command = exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	case os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "":
		return errors.New("there is no display")
	default:
		command = exec.Command("xdg-open", url)
	}
	if err := command.Start(); err != nil {
		return err
	}
	go func() { _ = command.Wait() }()
	return nil
}
