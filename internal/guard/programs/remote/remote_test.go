package remote_test

import (
	"testing"

	"hookbelt/internal/dev/guardtest"
)

func TestHosts(t *testing.T) {
	w := guardtest.Dirty(t)
	w.Write("reset.sh", "set -e\ndropdb shop\n")
	w.Check([]guardtest.Case{
		{Command: "ssh -p 2222 -o BatchMode=yes web -t 'cd /srv && sudo rm -rf shop'", Want: "ask", Says: "on web"},
		{Command: "ssh web rm -rf /", Want: "deny"},
		{Command: "ssh web 'rm -rf ~'", Want: "deny"},
		{Command: "ssh web 'rm -rf /tmp/build; rm old.txt; systemctl restart shop'", Want: "pass"},
		{Command: "ssh web 'cd /srv/shop && rm -rf node_modules'", Want: "pass"},
		{Command: `ssh web "echo 'rm -rf /'"`, Want: "pass"},
		{Command: "ssh -N -L 5432:db:5432 web", Want: "pass"},
		{Command: "ssh web 'rm -rf legacy'", Want: "ask", Says: "on web"},
		{Command: "ssh web <<'E'\ndropdb shop\nE", Want: "ask db.destroy"},
		{Command: "ssh web 'bash -s' < reset.sh", Want: "ask db.destroy", Says: "reset.sh:2"},
		{Command: "ssh -o RemoteCommand='dropdb shop' web", Want: "ask db.destroy"},
		{Command: "ssh -o RemoteCommand=none web <<< 'dropdb shop'", Want: "ask db.destroy"},
		{Command: `ssh $SSH_OPTS -p 22 "$host" dropdb shop`, Want: "ask db.destroy"},
		{Command: "ssh $host echo dropdb shop", Want: "pass"},
		{Command: "ssh web 'sh scripts/tidy.sh'", Want: "pass"},
		{Command: "ssh web psql -f db/drop.sql", Want: "pass"},
		{Command: "ssh web psql shop < db/drop.sql", Want: "ask db.destroy"},
		{Command: `ssh gate ssh db "'docker exec pg dropdb shop'"`, Want: "ask db.destroy"},
		{Command: "sshpass -p example ssh web redis-cli flushall", Want: "ask db.destroy"},
		{Command: "mosh web -- dropdb shop", Want: "ask db.destroy"},
		{Command: "autossh -M 0 web dropdb shop", Want: "ask db.destroy"},
		{Command: "plink -P 22 web dropdb shop", Want: "ask db.destroy"},
		{Command: "tailscale ssh web dropdb shop", Want: "ask db.destroy"},
		{Command: "pssh -h hosts.txt -i dropdb shop", Want: "ask db.destroy"},
		{Command: "pdsh -w web dropdb shop", Want: "ask db.destroy"},
		{Command: "ansible db -m shell -a 'dropdb shop'", Want: "ask db.destroy"},
		{Command: "ansible web -m file -a 'path=/srv/shop state=absent'", Want: "ask"},
		{Command: "ansible db --check -a 'dropdb shop'", Want: "pass"},
		{Command: "ssh web 'cat > /tmp/settings' < .env", Want: "ask"},
		{Command: "tar czf - . | ssh web 'tar xzf -'", Want: "ask secret.send"},
		{Command: "tar czf - --exclude dist . | ssh web 'tar xzf -'", Want: "ask secret.send"},
		{Command: "tar czf - --exclude '.env*' . | ssh web 'tar xzf -'", Want: "pass"},
		{Command: "tar czf - src | ssh web 'tar xzf -'", Want: "pass"},
		{Command: "tar cf - . | docker exec -i web tar xf -", Want: "pass"},
		{Command: "ssh web cat /srv/shop/.env", Want: "ask"},
		{Command: "gh auth token | ssh web docker login --password-stdin", Want: "pass"},
	})
}

func TestPlatforms(t *testing.T) {
	w := guardtest.Dirty(t)
	w.Check([]guardtest.Case{
		{Command: "gcloud compute ssh web --zone eu --command 'dropdb shop'", Want: "ask db.destroy"},
		{Command: "gcloud compute ssh web -- dropdb shop", Want: "ask db.destroy"},
		{Command: "gcloud compute ssh web -- -L 5432:db:5432", Want: "pass"},
		{Command: "aws --profile prod ecs execute-command --task 1 --interactive --command 'dropdb shop'", Want: "ask db.destroy"},
		{Command: `aws ssm send-command --parameters 'commands=["uptime","dropdb shop"]'`, Want: "ask db.destroy"},
		{Command: `aws ssm send-command --parameters '{"commands":["dropdb shop"]}'`, Want: "ask db.destroy"},
		{Command: "aws ssm send-command --parameters commands='dropdb shop'", Want: "ask db.destroy"},
		{Command: "az vm run-command invoke -g shop -n web --scripts 'dropdb shop'", Want: "ask db.destroy"},
		{Command: "az containerapp exec -n web --command 'dropdb shop'", Want: "ask db.destroy"},
		{Command: "az aks command invoke -n shop -c 'kubectl delete ns shop'", Want: "ask cluster.delete"},
		{Command: "doctl compute ssh web --ssh-command 'dropdb shop'", Want: "ask db.destroy"},
		{Command: "gh codespace ssh -c dev -- dropdb shop", Want: "ask db.destroy"},
		{Command: "fly ssh console -a shop -C 'bin/rails db:reset'", Want: "ask db.reset"},
		{Command: "fly machine exec 1 'dropdb shop'", Want: "ask db.destroy"},
		{Command: "heroku run -a shop rake db:drop", Want: "ask db.reset"},
		{Command: "heroku run 'rake db:drop' --app=shop", Want: "ask db.reset"},
		{Command: "heroku run rm -rf public -a shop", Want: "pass"},
		{Command: "railway ssh -s db dropdb shop", Want: "ask db.destroy"},
		{Command: "kamal app exec -i 'bin/rails db:reset'", Want: "ask db.reset"},
		{Command: "dokku run shop rails db:drop", Want: "ask db.reset"},
		{Command: "devcontainer exec --workspace-folder . rails db:drop", Want: "ask db.reset"},
		{Command: "lando ssh -s db -c 'dropdb shop'", Want: "ask db.destroy"},
		{Command: "machinectl shell db /usr/bin/dropdb shop", Want: "ask db.destroy"},
		{Command: "cf ssh shop -c 'dropdb shop'", Want: "ask db.destroy"},
		{Command: "kubectl -n shop exec -it db-0 -c pg -- psql -c 'drop table carts'", Want: "ask db.destroy", Says: "on db-0"},
		{Command: "kubectl exec db-0 dropdb shop", Want: "ask db.destroy"},
		{Command: "kubectl exec web -- ls -R /", Want: "pass"},
		{Command: "kubectl run probe --image alpine -- rm -rf /usr", Want: "pass"},
		{Command: "kubectl debug db-0 --image postgres -- dropdb shop", Want: "ask db.destroy"},
		{Command: "nomad alloc exec -task db 1a2b dropdb shop", Want: "ask db.destroy"},
		{Command: "ddev exec drush sql:drop", Want: "ask db.reset"},
		{Command: "vagrant ssh -c 'dropdb shop'", Want: "ask db.destroy"},
		{Command: "multipass exec dev -- dropdb shop", Want: "ask db.destroy"},
		{Command: "incus exec dev -- dropdb shop", Want: "ask db.destroy"},
		{Command: "pct exec 100 -- dropdb shop", Want: "ask db.destroy"},
		{Command: "limactl shell default dropdb shop", Want: "ask db.destroy"},
		{Command: "minikube ssh -- docker volume prune", Want: "ask container.volume"},
		{Command: "adb -s phone shell rm -rf /sdcard/DCIM", Want: "ask"},
		{Command: "adb shell rm -rf /tmp/run", Want: "pass"},
	})
}

func TestContainers(t *testing.T) {
	w := guardtest.Dirty(t)
	w.Check([]guardtest.Case{
		{Command: "docker exec -i -u postgres db psql < db/drop.sql", Want: "ask db.destroy"},
		{Command: "docker compose -f dev.yml exec -T db sh -c 'dropdb shop'", Want: "ask db.destroy"},
		{Command: "docker-compose run --rm web rails db:drop", Want: "ask db.reset"},
		{Command: "docker compose run --rm -e RAILS_ENV=test web rails db:drop", Want: "pass"},
		{Command: "podman container exec -w /var/lib db rm -rf postgresql", Want: "ask"},
		{Command: "docker exec -w /tmp web rm -rf work", Want: "pass"},
		{Command: "docker compose exec web rm -rf node_modules", Want: "pass"},
		{Command: "docker run --rm alpine rm -rf /", Want: "pass"},
		{Command: `docker run --rm -v "$PWD:/w" -w /w node rm -rf dist legacy`, Want: "pass"},
		{Command: `docker run --rm -v "$PWD:/w" -w /w node rm -rf drafts`, Want: "ask files.only-copy", Says: "idea.md"},
		{Command: "docker run --mount type=bind,src=./drafts,dst=/d alpine sh -c 'rm -r /d/*'", Want: "ask files.only-copy"},
		{Command: "docker run -v ./drafts:/d --entrypoint rm alpine -rf /", Want: "ask files.only-copy"},
		{Command: "docker run -v /:/host alpine rm -rf /host/etc", Want: "deny"},
		{Command: `docker run -v "$PWD:/w:ro" alpine rm -rf /w/drafts`, Want: "pass"},
		{Command: "docker run -v ~/.ssh:/keys:ro alpine cat /keys/id_ed25519", Want: "ask"},
		{Command: "docker run -v pgdata:/data alpine sh -c 'rm -rf /data/*'", Want: "ask", Says: "the volume pgdata"},
		{Command: "docker run --volumes-from db alpine rm -rf /var/lib/postgresql", Want: "ask"},
		{Command: `docker -H ssh://web run -v /srv/shop:/w alpine rm -rf /w/legacy`, Want: "ask", Says: "on web"},
		{Command: "podman run --cgroups split --systemd always postgres dropdb -h db shop", Want: "ask db.destroy"},
		{Command: "docker run --rm $RUN_ARGS postgres dropdb -h db shop", Want: "ask db.destroy"},
		{Command: "docker compose $files exec $TTY db dropdb shop", Want: "ask db.destroy"},
		{Command: "docker run hashicorp/terraform:1.9 destroy", Want: "ask infra.destroy"},
		{Command: "docker run amazon/aws-cli s3 rb s3://uploads", Want: "ask storage.delete"},
	})
}

func TestWSL(t *testing.T) {
	w := guardtest.Dirty(t)
	w.Check([]guardtest.Case{
		{Command: "wsl rm -rf drafts", Want: "ask files.only-copy"},
		{Command: "wsl -d Debian -- rm -rf dist legacy", Want: "pass"},
		{Command: "wsl -e bash -c 'rm -rf ~/shop'", Want: "ask", Says: "on WSL"},
		{Command: `wsl.exe -u root bash -lc "cd /srv && rm -rf shop"`, Want: "ask", Says: "on WSL"},
		{Command: "wsl --cd '~' rm -rf legacy", Want: "ask", Says: "on WSL"},
		{Command: "wsl bash -c 'rm -rf /tmp/build'", Want: "pass"},
		{Command: "wsl rm -rf /mnt/c", Want: "deny"},
		{Command: "wsl --unregister Debian", Want: "ask machine.delete"},
		{Command: "wsl --list --verbose", Want: "pass"},
	})
}
