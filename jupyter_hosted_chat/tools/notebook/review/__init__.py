"""What turns did to notebooks: journalled before it is done, then shown, kept or undone."""
