package services

import (
	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/sql"
)

// replacingDump is a dump that drops each table before it makes it again, which
// matters once it is piped to a client.
const replacingDump = "DROP TABLE IF EXISTS " + effect.Hole + ";"

// databases are the administration tools of databases, caches, search engines
// and queues.
var databases = []tool{
	{names: "dropdb", actions: []action{{unless: "-V --version", rule: &dbDestroy, what: "drop the database %"}}},
	{names: "dropuser", actions: []action{{unless: "-V --version", rule: &dbDestroy, what: "drop the role %"}}},
	{names: "pg_dropcluster", actions: []action{{rule: &dbDestroy, what: "delete the PostgreSQL cluster %"}}},
	{names: "pg_resetwal", dryRun: "-n", actions: []action{{rule: &dbDestroy, what: "discard the write-ahead log of %"}}},
	{names: "pg_restore", flags: command.Flags{Valued: "-d --dbname -h -p -U -f -j -n -N -t -T -F -I -L -P -S"}, actions: []action{
		{with: "-c --clean", unless: "-f --file -l --list", rule: &dbDestroy, what: "drop the database's tables before it restores them"},
	}},
	{names: "pg_dump pg_dumpall", flags: command.Flags{Valued: "-d -h -p -U -f -F -j -n -N -t -T -e -E -S -Z"}, actions: []action{
		{with: "-c --clean", unless: "-f --file", prints: replacingDump},
	}},
	{names: "mysqldump mariadb-dump", flags: command.Flags{Valued: "-u -h -P -S -r -w", Attached: "-p"}, actions: []action{
		{unless: "-t --no-create-info --skip-add-drop-table --skip-opt --compact -r --result-file", prints: replacingDump},
	}},
	{names: "mysqladmin mariadb-admin", actions: []action{{words: "... drop", rule: &dbDestroy, what: "drop the database %"}}},

	{
		names: "redis-cli valkey-cli keydb-cli iredis",
		flags: command.Flags{Whole: true, Valued: "-h -p -a -n -u -s -r -i -d -D -t --user --pass --name --pattern --count --cursor " +
			"--sni --cacert --cacertdir --cert --key --tls-ciphers --tls-ciphersuites --show-pushes --pipe-timeout --eval --cluster"},
		actions: []action{
			{with: "--scan", run: scanKeys},
			{run: redis},
		},
	},
	{names: "mongosh mongo", flags: command.Flags{Valued: "--eval -f --file -u --username -p --password --host --port"}, actions: []action{{run: mongo}}},
	{names: "mongorestore mongoimport", dryRun: "--dryRun", actions: []action{
		{with: "--drop", rule: &dbDestroy, what: "drop each collection before it loads it"},
	}},
	{names: "cypher-shell", flags: command.Flags{Valued: "-a -u -p -d -f --file --address --username --password --database"}, actions: []action{{run: cypher}}},
	{names: "neo4j-admin", actions: []action{
		{with: "--overwrite-destination", rule: &dbDestroy, what: "overwrite a Neo4j database"},
	}},
	{names: "memflush", actions: []action{{rule: &dbDestroy, what: "delete every key"}}},
	{names: "etcdctl", actions: []action{
		{words: "del", with: "--prefix --from-key", rule: &dbDestroy, what: "delete every key under %"},
		{words: "member remove", rule: &clusterDelete, what: "remove the member % from the cluster"},
	}},
	{names: "consul", flags: command.Flags{Whole: true}, actions: []action{
		{words: "kv delete", with: "-recurse --recurse", rule: &dbDestroy, what: "delete every key under %"},
		{words: "snapshot restore", rule: &dbDestroy, what: "replace all of Consul's state"},
	}},
	{names: "zkcli.sh zkcli zookeeper-shell zookeeper-shell.sh", actions: []action{
		{words: "... deleteall|rmr", rule: &dbDestroy, what: "delete every node under %"},
	}},
	{names: "influx influxdb3", flags: command.Flags{Whole: true, Valued: "-execute"}, actions: []action{
		{words: "... delete", rule: &dbDestroy, what: "delete % from InfluxDB"},
		{with: "-execute", sql: &sqlClient{dialect: &sql.Warehouse, text: "-execute"}},
	}},
	{names: "nodetool", actions: []action{
		{words: "clearsnapshot", rule: &storageDelete, what: "delete Cassandra's snapshots"},
		{words: "decommission|removenode|assassinate", rule: &clusterDelete, what: "remove a node from the cluster"},
	}},
	{names: "couchbase-cli", actions: []action{{words: "bucket-delete|bucket-flush", rule: &dbDestroy, what: "delete the documents of the bucket %"}}},
	{names: "cbt", actions: []action{{words: "deletetable|deleteinstance|deleteallrows|deletefamily", rule: &dbDestroy, what: "delete % from Bigtable"}}},
	{names: "solr", actions: []action{{words: "delete", rule: &dbDestroy, what: "delete a Solr collection"}}},
	{names: "curator_cli", actions: []action{{words: "delete*", rule: &dbDestroy, what: "delete search indices or snapshots"}}},
	{names: "algolia", actions: []action{{words: "indices|index delete|clear", rule: &dbDestroy, what: "delete the records of the index %"}}},
	{names: "gel edgedb", actions: []action{{words: "instance|branch|database destroy|drop|wipe", rule: &dbDestroy, what: "erase the database %"}}},

	{names: "kafka-topics kafka-topics.sh", flags: command.Flags{Valued: "--topic"}, actions: []action{
		{with: "--delete", rule: &dbDestroy, what: "delete the topic % with its messages"},
	}},
	{names: "kafka-delete-records kafka-delete-records.sh", actions: []action{{rule: &dbDestroy, what: "delete a topic's messages"}}},
	{names: "kafka-consumer-groups kafka-consumer-groups.sh", actions: []action{
		{with: "--delete --delete-offsets --execute", rule: &dbDestroy, what: "discard a consumer group's offsets"},
	}},
	{names: "rpk kaf kafkactl confluent pulsar-admin", actions: []action{
		{words: "... delete|trim-prefix|truncate|clear-backlog", rule: &dbDestroy, what: "delete % from the message broker"},
	}},
	{names: "rabbitmqctl", actions: []action{
		{words: "reset|force_reset", rule: &dbDestroy, what: "erase all of the broker's queues, messages and users"},
		{words: "purge_queue|delete_queue|delete_vhost", rule: &dbDestroy, what: "delete the messages of %"},
	}},
	{names: "rabbitmqadmin", actions: []action{{words: "... purge|delete", rule: &dbDestroy, what: "delete % from the broker"}}},
	{names: "nats", actions: []action{
		{words: "stream|str|s rm|delete|del|purge", rule: &dbDestroy, what: "delete the messages of the stream %"},
	}},
	{names: "celery", actions: []action{{words: "purge", rule: &dbDestroy, what: "delete every waiting task"}}},
	{names: "rq", actions: []action{{words: "empty", rule: &dbDestroy, what: "delete every waiting job"}}},

	{names: "pscale", actions: []action{{words: "database|db|branch|backup delete", rule: &dbDestroy, what: "delete % with its data"}}},
	{names: "neon neonctl", actions: []action{
		{words: "project*|branch*|database*|db delete|reset", rule: &dbDestroy, what: "discard the data of %"},
		{words: "connection-string|cs", secret: "a database password"},
	}},
	{names: "atlas", actions: []action{
		{words: "schema clean", rule: &dbReset, what: erase},
		{words: "migrate down", rule: &dbReset, what: rollBack},
		{words: "... delete", rule: &cloudDelete, what: "delete % from MongoDB Atlas"},
	}},
}
