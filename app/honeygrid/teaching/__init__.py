"""Teaching: lessons, the homework checker and worksheets."""
