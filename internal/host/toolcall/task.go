package toolcall

import "github.com/tidwall/gjson"

// Task is an item of the model's list of things to do.
type Task struct{ ID, Subject, Status string }

// Closed reports whether the task is completed or deleted.
func (t Task) Closed() bool { return t.Status != "pending" && t.Status != "in_progress" }

// AddedTask is the task that the call adds. Only the call's result has its ID.
func (c Call) AddedTask() (Task, bool) {
	if c.Tool != "TaskCreate" {
		return Task{}, false
	}
	return Task{Subject: c.first("subject"), Status: "pending"}, true
}

// UpdatedTask is the task that the call changes. What stays as it was is empty.
func (c Call) UpdatedTask() (Task, bool) {
	if c.Tool != "TaskUpdate" {
		return Task{}, false
	}
	id := gjson.ParseBytes(c.Arguments["taskId"]).String() // a string or a number
	return Task{ID: id, Subject: c.first("subject"), Status: c.first("status")}, true
}

// TaskList is the list that the call puts in place of all tasks. They have no IDs.
func (c Call) TaskList() (tasks []Task, ok bool) {
	for _, todo := range gjson.ParseBytes(c.Arguments["todos"]).ForEach {
		tasks = append(tasks, Task{Subject: todo.Get("content").Str, Status: todo.Get("status").Str})
	}
	return tasks, c.Tool == "TodoWrite"
}
