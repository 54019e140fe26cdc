package remote

import (
	"path"
	"strconv"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

// runValued lists the options of docker run and podman run that take a value.
// One that is missing here would pass its value off as the image.
const runValued = "-a --attach --add-host --annotation --arch --authfile --blkio-weight --blkio-weight-device " +
	"--cap-add --cap-drop --cgroup-parent --cgroupns --cidfile --cpu-count --cpu-percent --cpu-period --cpu-quota " +
	"--cpu-rt-period --cpu-rt-runtime -c --cpu-shares --cpus --cpuset-cpus --cpuset-mems --detach-keys --device " +
	"--device-cgroup-rule --device-read-bps --device-read-iops --device-write-bps --device-write-iops --dns " +
	"--dns-option --dns-search --domainname --entrypoint -e --env --env-file --env-from-file --expose --gidmap --gpus " +
	"--group-add --health-cmd --health-interval --health-retries --health-start-interval --health-start-period " +
	"--health-timeout -h --hostname --io-maxbandwidth --io-maxiops --ip --ip6 --ipc --isolation --kernel-memory " +
	"-l --label --label-file --link --link-local-ip --log-driver --log-opt --mac-address -m --memory " +
	"--memory-reservation --memory-swap --memory-swappiness --mount --name --net --network --network-alias " +
	"--oom-score-adj --os --pid --pids-limit --platform --pod -p --publish --pull --restart --runtime --secret " +
	"--security-opt --shm-size --stop-signal --stop-timeout --storage-opt --sysctl --timeout --tmpfs --tz --uidmap " +
	"--ulimit --umask -u --user --userns --uts -v --volume --volume-driver --volumes-from -w --workdir " +
	"--cert-dir --cgroup-conf --cgroups --creds --env-merge --group-entry --health-on-failure --hosts-file --hostuser " +
	"--image-volume --init-path --passwd-entry --pidfile --pod-id-file --preserve-fds --requires --retry --retry-delay " +
	"--sdnotify --subgidname --subuidname --systemd --unsetenv --variant"

// toolImages are named after the program that is their entry point.
const toolImages = "terraform opentofu pulumi aws-cli kubectl helm git rclone mc restic flyway liquibase migrate dbmate curl"

// maxMounts is a limit because every path in a container is compared with every mount.
const maxMounts = 200

// runContainer follows a command into a new container, where only what is
// mounted can be lost. One of "compose run" also has the service's volumes.
func runContainer(r *route, c *command.Call, args []command.Word) command.Stream {
	p := parseOptions(command.Flags{Valued: runValued, Ordered: true}, args)
	if len(p.Operands) == 0 {
		return command.Opaque()
	}
	image, line := p.Operands[0], p.Operands[1:]
	if entry, _ := p.Value("--entrypoint"); entry.Text != "" {
		line = append(command.Lits(strings.Fields(entry.Text)...), line...)
	} else if program := entryPoint(image.Text); program != "" && len(line) > 0 && line[0].Text != program {
		line = append(command.Lits(program), line...)
	}
	machine := &effect.Machine{Name: image.Shown(), Throwaway: r.has(throwaway) && !p.Has("--volumes-from"), Mounts: mounts(engineHost(c, args), p)}
	return settle(c, c.On(machine, effect.Hole), p, "-w --workdir", "-e --env").Run(line)
}

func entryPoint(image string) string {
	name := path.Base(image)
	if i := strings.IndexAny(name, ":@"); i >= 0 {
		name = name[:i]
	}
	switch {
	case !wordlist.Has(toolImages, name):
		return ""
	case name == "opentofu":
		return "tofu"
	}
	return strings.TrimSuffix(name, "-cli")
}

// engineHost is c on the machine that holds the sources of bind mounts. args
// are the arguments after the subcommand.
func engineHost(c *command.Call, args []command.Word) *command.Call {
	global := command.Flags{Valued: "-H --host"}.Parse(c.Args[1 : len(c.Args)-len(args)])
	host, ok := global.Value("-H --host")
	if !ok {
		host, _ = c.Var("DOCKER_HOST")
	}
	if name, ok := strings.CutPrefix(host.Text, "ssh://"); ok {
		return c.On(&effect.Machine{Name: effect.FillHoles(name, "…")}, c.Dir)
	}
	return c
}

func mounts(host *command.Call, p command.Parsed) []effect.Mount {
	var all []effect.Mount
	for _, o := range p.Options {
		var spec mountSpec
		switch o.Name {
		case "-v", "--volume":
			spec = parseVolume(o.Value.Text)
		case "--mount":
			spec = parseMount(o.Value.Text)
		}
		if spec.source != "" && spec.inside != "" {
			all = append(all, spec.mount(host))
		}
		if len(all) > maxMounts {
			host.World.GiveUp("a container has more than " + strconv.Itoa(maxMounts) + " mounts")
			return nil
		}
	}
	return all
}

type mountSpec struct {
	source, inside string
	readOnly       bool
}

// parseVolume reads SOURCE:TARGET[:OPTIONS], where SOURCE may start with a drive.
func parseVolume(text string) mountSpec {
	drive := ""
	if fspath.HasDrive(text) && strings.Contains(text[2:], ":/") {
		drive, text = text[:2], text[2:]
	}
	source, rest, _ := strings.Cut(text, ":")
	inside, options, _ := strings.Cut(rest, ":")
	return mountSpec{drive + source, inside, wordlist.Has(strings.ReplaceAll(options, ",", " "), "ro")}
}

// parseMount reads type=bind,source=…,target=….
func parseMount(text string) (spec mountSpec) {
	for field := range strings.SplitSeq(text, ",") {
		switch key, value, _ := strings.Cut(field, "="); key {
		case "source", "src":
			spec.source = value
		case "target", "destination", "dst":
			spec.inside = value
		case "readonly", "ro":
			spec.readOnly = value != "false" && value != "0"
		}
	}
	return spec
}

func (spec mountSpec) mount(host *command.Call) effect.Mount {
	m := effect.Mount{Inside: path.Clean(spec.inside), ReadOnly: spec.readOnly}
	if strings.ContainsAny(spec.source, `/\`) || spec.source[0] == '.' || effect.StartsWithHole(spec.source) {
		m.Outside = host.Target(command.Lit(spec.source))
		return m
	}
	name := effect.FillHoles(spec.source, "…")
	m.Outside = effect.Target{Path: "/volumes/" + name, Shown: name, Machine: &effect.Machine{Name: "the volume " + name}}
	return m
}
