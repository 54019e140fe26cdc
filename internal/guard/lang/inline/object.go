package inline

import "hookbelt/internal/guard/lang/inline/lexer"

// ownAttribute reads "self.name" or "this.name" in a script file, or an assignment
// to it. Objects are not told apart: each such name is one variable.
func (in *interp) ownAttribute(c *cursor) (value, bool) {
	if !in.inFile || !c.atName("self this") || !c.at(1).Is(".") || c.at(2).Kind != lexer.Name {
		return value{}, false
	}
	key := "self." + c.at(2).Text
	if c.at(3).Is("=") {
		*c = (*c)[4:]
		in.assign(key, in.expression(c))
		return unknown(), true
	}
	v, isSet := in.vars[key]
	if isSet {
		*c = (*c)[3:]
	}
	return v, isSet
}
