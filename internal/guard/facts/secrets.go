package facts

import (
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/secrets"
)

// Secrets lists the known values and the vendors' tokens in a text.
func (f *Facts) Secrets(text string) (found []effect.Secret) {
	if f.Known == nil {
		return nil
	}
	for _, m := range f.Known.Find(text) {
		value := text[m.From:m.To]
		found = append(found, effect.Secret{Name: m.Name, Value: value, At: m.From, Stock: secrets.IsStock(value)})
	}
	return found
}

// Covered reports whether masking knows every secret in the lines of a file on the real disk.
func (f *Facts) Covered(origin string) bool {
	covered := f.Known != nil && f.Known.Covers(origin) && f.Known.Err() == nil
	f.note("masking covers %s: %t", origin, covered)
	return covered
}

// MaskingMisses reports whether a variable of the environment holds a secret that is masked only beside its name.
func (f *Facts) MaskingMisses(variable string) bool {
	return f.Known != nil && f.Known.Misses(variable)
}

// Variables reads a text as the env file at path.
func (f *Facts) Variables(path, text string) (all []effect.Variable) {
	for _, v := range secrets.EnvFile(path, text) {
		all = append(all, effect.Variable(v))
	}
	return all
}

// HoldsMask reports whether a text has a mask, such as the model sees in place of a secret.
func (f *Facts) HoldsMask(text string) bool { return secrets.HoldsMask(text) }

// OnDisk is the text that a file has before the call, or "" if there is none.
func (f *Facts) OnDisk(origin string) string {
	text, _ := readText(origin)
	return text
}
