/* Does nothing, but is linked to the same libraries as the command. */
int main(void)
{
    return 0;
}
