package remote

const (
	sshValued     = "-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -P -p -Q -R -S -W -w"
	engines       = "docker podman nerdctl finch container"
	composers     = "docker-compose podman-compose"
	kubectls      = "kubectl oc kubecolor k"
	kubectlValued = "-c --container -n --namespace --context --kubeconfig --cluster --user --as --request-timeout -f --filename --pod-running-timeout"
	composeValued = "-u --user --index --name -p --publish -l --label --pull --cap-add --cap-drop --env-from-file"
)

// The first route that matches is taken.
var routes = []route{
	{programs: "ssh", follow: ssh},
	{programs: "autossh", valued: sshValued + " -M", traits: login},
	{programs: "plink", valued: "-P -l -i -L -R -D -m", traits: login},
	{programs: "mosh", valued: "-p --port --ssh --server --client --predict", traits: dashes},
	{programs: "tailscale tsh", words: "ssh", valued: "-l -p -i --proxy --user --login --cluster", traits: login},
	{programs: "pssh parallel-ssh", host: "-h -H --hosts --host", valued: "-l -p -o -e -t -O -x -X", traits: login},
	{programs: "pdsh clush", host: "-w -g", valued: "-l -x -f -t -u -R", traits: login},
	{programs: "sshpass", follow: sshpass},
	{programs: "ansible", follow: ansible},
	{programs: "wsl", follow: wsl},

	{programs: "gcloud", words: "... ssh", script: "--command", valued: "--zone --project --ssh-flag --ssh-key-file --container", traits: login | dashes},
	{programs: "aws", words: "ecs execute-command", host: "--task", script: "--command"},
	{programs: "aws", words: "ssm send-command", follow: sendCommand},
	{programs: "az", words: "vm|vmss run-command invoke", host: "-n --name", script: "--scripts"},
	{programs: "az", words: "container|containerapp exec", host: "-n --name", script: "--exec-command --command"},
	{programs: "az", words: "aks command invoke", host: "-n --name", script: "-c --command"},
	{programs: "doctl", words: "compute ssh", script: "--ssh-command", traits: login},
	{programs: "gh", words: "codespace|cs ssh", host: "-c --codespace", valued: "-R --repo --profile", traits: login | dashes},
	{programs: "fly flyctl", words: "ssh console", host: "-a --app", script: "-C --command"},
	{programs: "fly flyctl", words: "machine|machines|m exec", valued: "-a --app --timeout", traits: joined},
	{programs: "heroku", words: "run|run:detached", follow: dyno},
	{programs: "railway", words: "ssh", host: "-s --service", valued: "-p --project -e --environment", traits: joined},
	{programs: "kamal", words: "app|server exec", host: "-h --hosts", valued: "-d --destination -r --roles", traits: joined},
	{programs: "dokku", words: "run|run:detached", valued: "-e --env --cron-id", traits: throwaway},
	{programs: "cf", words: "ssh", script: "-c --command", valued: "-i"},

	{programs: engines, words: "run", follow: runContainer},
	{programs: engines, words: "container run", follow: runContainer},
	{programs: engines, words: "exec", follow: execInContainer},
	{programs: engines, words: "container|compose exec", follow: execInContainer},
	{programs: engines, words: "compose run", follow: runService},
	{programs: composers, words: "exec", follow: execInContainer},
	{programs: composers, words: "run", follow: runService},
	{programs: kubectls, words: "exec|rsh", valued: kubectlValued, traits: dashes},
	{programs: kubectls, words: "run", valued: kubectlValued + " --image --restart", env: "--env", traits: dashes | throwaway},
	{programs: kubectls, words: "debug", valued: kubectlValued + " --image --target", traits: dashes},
	{programs: "nomad", words: "alloc exec", valued: "-task -namespace -address -e", traits: oneDash},
	{programs: "devcontainer", words: "exec", host: "--workspace-folder --container-id", valued: "--config --id-label", env: "--remote-env", traits: onThisComputer},
	{programs: "lando", words: "ssh", script: "-c --command", host: "-s --service", valued: "-u --user", traits: onThisComputer},
	{programs: "ddev", words: "exec", host: "-s --service", dir: "-d --dir", traits: joined | onThisComputer},

	{programs: "vagrant", words: "ssh", script: "-c --command", traits: login | dashes | onThisComputer},
	{programs: "multipass", words: "exec", dir: "-d --working-directory", traits: dashes | onThisComputer},
	{programs: "lxc incus", words: "exec", dir: "--cwd", env: "--env", valued: "--user --group", traits: dashes | onThisComputer},
	{programs: "machinectl", words: "shell", valued: "--uid", env: "-E --setenv", traits: onThisComputer},
	{programs: "pct", words: "exec", traits: dashes | onThisComputer},
	{programs: "limactl", words: "shell", dir: "--workdir", valued: "--shell", traits: onThisComputer},
	{programs: "minikube colima", words: "ssh", host: "-n --node -p --profile", traits: login | dashes | onThisComputer},
	{programs: "adb", words: "shell|exec-out", host: "-s", valued: "-e", traits: joined},
}
