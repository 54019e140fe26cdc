package configwatch

import "testing"

func TestVariablesAlertWhereTheyTakeEffect(t *testing.T) {
	for source, want := range map[string]bool{"user_settings": true, "policy_settings": true, "project_settings": false, "local_settings": false} {
		f := file{"settings.json", source}
		for key, value := range map[string]string{"env.CLAUDE_CODE_SIMPLE": "1", "env.CLAUDE_CODE_SAFE_MODE": "yes"} {
			if got := f.alert(edit{key: key, value: value}); (got != "") != want {
				t.Errorf("%s in %s: got %q", key, source, got)
			}
			if got := f.alert(edit{key: key, value: "0"}); got != "" {
				t.Errorf("%s=0 in %s: got %q", key, source, got)
			}
		}
	}
}
