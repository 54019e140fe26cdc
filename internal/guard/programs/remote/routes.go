package remote

import "hookbelt/internal/guard/command"

const (
	sshValued     = "-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -P -p -Q -R -S -W -w"
	engines       = "docker podman nerdctl finch container"
	composers     = "docker-compose podman-compose"
	kubectls      = "kubectl oc kubecolor k"
	kubectlValued = "-c --container -n --namespace --context --kubeconfig --cluster --user --as --request-timeout -f --filename --pod-running-timeout"
	execValued    = "-u --user --index --name -p --publish -l --label --pull --cap-add --cap-drop --env-from-file --env-file --detach-keys"
)

// Tables lists the routes. The first that matches is taken.
var Tables = []command.Table{{
	{Names: "ssh", As: &route{valued: sshValued, traits: login, follow: ssh}},
	{Names: "autossh", As: &route{valued: sshValued + " -M", traits: login}},
	{Names: "plink", As: &route{valued: "-P -l -i -L -R -D -m", traits: login}},
	{Names: "mosh", As: &route{valued: "-p --port --ssh --server --client --predict", traits: dashes}},
	{Names: "tailscale tsh", As: &route{words: "ssh", valued: "-l -p -i --proxy --user --login --cluster", traits: login}},
	{Names: "pssh parallel-ssh", As: &route{host: "-h -H --hosts --host", valued: "-l -p -o -e -t -O -x -X", traits: login}},
	{Names: "pdsh clush", As: &route{host: "-w -g", valued: "-l -x -f -t -u -R", traits: login}},
	{Names: "ansible", As: &route{follow: ansible}},
	{Names: "wsl", As: &route{follow: wsl}},

	{Names: "gcloud", As: &route{words: "... ssh", script: "--command", valued: "--zone --project --ssh-flag --ssh-key-file --container", traits: login | dashes}},
	{Names: "aws", As: &route{words: "ecs execute-command", host: "--task", script: "--command"}},
	{Names: "aws", As: &route{words: "ssm send-command", follow: sendCommand}},
	{Names: "az", As: &route{words: "vm|vmss run-command invoke", host: "-n --name", script: "--scripts"}},
	{Names: "az", As: &route{words: "container|containerapp exec", host: "-n --name", script: "--exec-command --command"}},
	{Names: "az", As: &route{words: "aks command invoke", host: "-n --name", script: "-c --command"}},
	{Names: "doctl", As: &route{words: "compute ssh", script: "--ssh-command", traits: login}},
	{Names: "gh", As: &route{words: "codespace|cs ssh", host: "-c --codespace", valued: "-R --repo --profile", traits: login | dashes}},
	{Names: "fly flyctl", As: &route{words: "ssh console", host: "-a --app", script: "-C --command"}},
	{Names: "fly flyctl", As: &route{words: "machine|machines|m exec", valued: "-a --app --timeout", traits: joined}},
	{Names: "heroku", As: &route{words: "run|run:detached", follow: dyno}},
	{Names: "railway", As: &route{words: "ssh", host: "-s --service", valued: "-p --project -e --environment", traits: joined}},
	{Names: "kamal", As: &route{words: "app|server exec", host: "-h --hosts", valued: "-d --destination -r --roles", traits: joined}},
	{Names: "dokku", As: &route{words: "run|run:detached", valued: "-e --env --cron-id", traits: throwaway}},
	{Names: "cf", As: &route{words: "ssh", script: "-c --command", valued: "-i"}},

	{Names: engines, As: &route{words: "run", follow: runContainer, traits: throwaway}},
	{Names: engines, As: &route{words: "container run", follow: runContainer, traits: throwaway}},
	{Names: engines, As: &route{words: "exec", valued: execValued, dir: "-w --workdir", env: "-e --env", traits: onThisComputer}},
	{Names: engines, As: &route{words: "container|compose exec", valued: execValued, dir: "-w --workdir", env: "-e --env", traits: onThisComputer}},
	{Names: engines, As: &route{words: "compose run", follow: runContainer}},
	{Names: composers, As: &route{words: "exec", valued: execValued, dir: "-w --workdir", env: "-e --env", traits: onThisComputer}},
	{Names: composers, As: &route{words: "run", follow: runContainer}},
	{Names: kubectls, As: &route{words: "exec|rsh", valued: kubectlValued, traits: dashes}},
	{Names: kubectls, As: &route{words: "run", valued: kubectlValued + " --image --restart", env: "--env", traits: dashes | throwaway}},
	{Names: kubectls, As: &route{words: "debug", valued: kubectlValued + " --image --target", traits: dashes}},
	{Names: "nomad", As: &route{words: "alloc exec", valued: "-task -namespace -address -e", traits: oneDash}},
	{Names: "devcontainer", As: &route{words: "exec", host: "--workspace-folder --container-id", valued: "--config --id-label", env: "--remote-env", traits: onThisComputer}},
	{Names: "lando", As: &route{words: "ssh", script: "-c --command", host: "-s --service", valued: "-u --user", traits: onThisComputer}},
	{Names: "ddev", As: &route{words: "exec", host: "-s --service", dir: "-d --dir", traits: joined | onThisComputer}},

	{Names: "vagrant", As: &route{words: "ssh", script: "-c --command", traits: login | dashes | onThisComputer}},
	{Names: "multipass", As: &route{words: "exec", dir: "-d --working-directory", traits: dashes | onThisComputer}},
	{Names: "lxc incus", As: &route{words: "exec", dir: "--cwd", env: "--env", valued: "--user --group", traits: dashes | onThisComputer}},
	{Names: "machinectl", As: &route{words: "shell", valued: "--uid", env: "-E --setenv", traits: onThisComputer}},
	{Names: "pct", As: &route{words: "exec", traits: dashes | onThisComputer}},
	{Names: "limactl", As: &route{words: "shell", dir: "--workdir", valued: "--shell", traits: onThisComputer}},
	{Names: "minikube colima", As: &route{words: "ssh", host: "-n --node -p --profile", traits: login | dashes | onThisComputer}},
	{Names: "adb", As: &route{words: "shell|exec-out", host: "-s", valued: "-e", traits: joined}},
}}
