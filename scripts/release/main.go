// Command release builds the plugin for each system, into dist/.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"hookbelt/internal/dev/release"
)

func main() {
	flag.Usage = func() {
		fmt.Fprintf(os.Stderr, "usage: go run ./scripts/release [TARGET...]\n\n"+
			"Writes dist/hookbelt-TARGET/, its zip, and dist/checksums.txt.\nThe default is every target: %v\n", release.Targets())
	}
	flag.Parse()
	if err := run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func run(names []string) error {
	targets, err := choose(names)
	if err != nil {
		return err
	}
	source, err := release.Find()
	if err != nil {
		return err
	}
	dist := filepath.Join(source.Root, "dist")
	for i, target := range targets {
		fmt.Printf("[%d/%d] building hookbelt %s for %s\n", i+1, len(targets), source.Version, target)
		archive, size, err := source.Package(target, dist)
		if err != nil {
			return err
		}
		// After each zip, so that a later failure leaves no wrong checksum.
		if err := release.WriteChecksums(dist); err != nil {
			return err
		}
		fmt.Printf("      dist/%s, %.1f MB\n", filepath.Base(archive), float64(size)/1e6)
	}
	fmt.Println("The checksums are in dist/checksums.txt.")
	return nil
}

func choose(names []string) (targets []release.Target, err error) {
	if len(names) == 0 {
		return release.Targets(), nil
	}
	for _, name := range names {
		target, err := release.ParseTarget(name)
		if err != nil {
			return nil, err
		}
		targets = append(targets, target)
	}
	return targets, nil
}
