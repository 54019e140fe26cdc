package powershell

import (
	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// hazard is a cmdlet that breaks a rule whatever it is given.
type hazard struct {
	rule *effect.Rule
	what string
}

var hazards = command.Table{
	{Names: "format-volume", Traits: command.Destructive, As: &hazard{&command.DiskOverwrite, "format a volume"}},
	{Names: "clear-disk initialize-disk reset-physicaldisk",
		Traits: command.Destructive, As: &hazard{&command.DiskOverwrite, "erase a disk"}},
	{Names: "remove-partition remove-virtualdisk remove-storagepool",
		Traits: command.Destructive, As: &hazard{&command.DiskOverwrite, "remove a partition or a disk"}},
	{Names: "stop-computer restart-computer", Traits: command.Destructive, As: &hazard{&command.SystemChange, "shut the machine down"}},
	{Names: "clear-recyclebin", Traits: command.Destructive, As: &hazard{&command.SystemChange, "empty the recycle bin"}},
	{Names: "clear-eventlog remove-eventlog", Traits: command.Destructive, As: &hazard{&command.SystemChange, "clear an event log"}},
	{Names: "disable-computerrestore remove-wbbackupset",
		Traits: command.Destructive, As: &hazard{&command.SystemChange, "delete backups"}},
	{Names: "unregister-scheduledtask remove-service", Traits: command.Destructive, As: &hazard{&command.SystemChange, "delete a scheduled task or a service"}},
	{Names: "remove-localuser remove-localgroup remove-aduser remove-adgroup remove-adcomputer remove-adorganizationalunit",
		Traits: command.Destructive, As: &hazard{&command.SystemChange, "remove an account or a group"}},
	{Names: "remove-vm remove-vmsnapshot", Traits: command.Destructive, As: &hazard{&command.MachineDelete, "delete a virtual machine or its snapshot"}},
	{Names: "remove-s3bucket remove-azstoragecontainer remove-azstorageaccount",
		Traits: command.Destructive, As: &hazard{&command.StorageDelete, "delete stored objects"}},
	{Names: "remove-ec2instance remove-ec2volume remove-rdsdbinstance remove-rdsdbcluster remove-ddbtable remove-cfnstack",
		Traits: command.Destructive, As: &hazard{&command.CloudDelete, "delete a resource at AWS"}},
	{Pattern: "remove-az*", Traits: command.Destructive, As: &hazard{&command.CloudDelete, "delete a resource at Azure"}},
}

func hazardOf(name string) *hazard {
	// These Remove-Az cmdlets edit an object in memory, or sign out.
	if command.Match("remove-az{*config,account,context}", name) {
		return nil
	}
	for i := range hazards {
		if hazards[i].Named(name) {
			return hazards[i].As.(*hazard)
		}
	}
	return nil
}

func (*hazard) Follow(c *command.Call) (command.Stream, bool) { return followCmdlet(c) }

func (h *hazard) run(v *invocation) value {
	v.c.Hazard(h.rule, h.what)
	return nil
}
