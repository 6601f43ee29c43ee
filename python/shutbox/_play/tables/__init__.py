"""Tables and classes: who may do what, and what each member sees. `app/server/tables` does all the I/O."""
