"""The measurements that `bench` makes."""
