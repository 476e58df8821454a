package suite

import (
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string      `xml:"name,attr"`
	Class   string      `xml:"classname,attr"`
	File    string      `xml:"file,attr"`
	Time    string      `xml:"time,attr"`
	Failure *junitFault `xml:"failure"`
	Error   *junitFault `xml:"error"`
}

type junitFault struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes a suite for each engine and a test case for each scene.
func WriteJUnit(out io.Writer, cases []Case) error {
	var report junitReport
	for _, c := range cases {
		i := slices.IndexFunc(report.Suites, func(s *junitSuite) bool { return s.Name == c.Engine })
		if i < 0 {
			i, report.Suites = len(report.Suites), append(report.Suites, &junitSuite{Name: c.Engine})
		}
		report.count(c.Status())
		report.Suites[i].count(c.Status())
		report.Suites[i].Cases = append(report.Suites[i].Cases, c.junit())
	}
	text, err := xml.MarshalIndent(report, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(out, "%s%s\n", xml.Header, text)
	}
	return err
}

func (n *junitCounts) count(status Status) {
	n.Tests++
	switch status {
	case Failed:
		n.Failures++
	case Invalid:
		n.Errors++
	default:
	}
}

func (c Case) junit() junitCase {
	test := junitCase{Name: c.Scene, Class: "hoverkit." + c.Engine, File: c.Scene, Time: fmt.Sprintf("%.3f", c.Elapsed.Seconds())}
	var lines []string
	if c.Err != nil {
		lines = strings.Split(c.Err.Error(), "\n")
	}
	if c.Result != nil {
		for _, outcome := range c.Result.Failures() {
			lines = append(lines, outcome.String())
		}
	}
	switch c.Status() {
	case Failed:
		test.Failure = &junitFault{lines[0], strings.Join(lines, "\n")}
	case Invalid:
		test.Error = &junitFault{lines[0], strings.Join(lines, "\n")}
	default:
	}
	return test
}
