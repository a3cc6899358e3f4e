// Command demo serves the page to this machine's browser.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
)

var policyTag = regexp.MustCompile(`http-equiv="Content-Security-Policy" content="([^"]+)"`)

func main() {
	site := flag.String("site", "", "the folder that //tools/demo:site builds")
	port := flag.Int("port", 0, "the port on 127.0.0.1; by default, a free one")
	flag.Parse()
	log.SetFlags(0)

	page, err := os.ReadFile(filepath.Join(*site, "index.html"))
	policy := policyTag.FindSubmatch(page)
	if policy == nil {
		log.Fatalf("-site has no index.html with a Content-Security-Policy (%v). Use bazel run //tools/demo.", err)
	}
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", *port))
	if err != nil {
		log.Fatalf("%v. Choose another -port.", err)
	}
	fmt.Printf("http://%s/\n", listener.Addr())
	files := http.FileServer(http.Dir(*site))
	log.Fatal(http.Serve(listener, http.HandlerFunc(func(response http.ResponseWriter, request *http.Request) {
		// A worker takes its policy from a header, and not from its page.
		response.Header().Set("Content-Security-Policy", string(policy[1]))
		response.Header().Set("Cache-Control", "no-cache")
		files.ServeHTTP(response, request)
	})))
}
